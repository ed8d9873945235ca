// Package timeline is what a scenario saw: each version of its objects, and each answer of Argo's.
package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
)

// Revision is a resourceVersion as a number. On the suite's one etcd, a later change has a greater one.
type Revision uint64

// ParseRevision reads a resourceVersion.
func ParseRevision(resourceVersion string) (Revision, error) {
	number, err := strconv.ParseUint(resourceVersion, 10, 64)
	return Revision(number), err
}

// Version is one version of an object, as the API server delivered it.
type Version struct {
	Revision Revision
	At       time.Time
	Object   *unstructured.Unstructured
	// Pod is Object in its real type, or nil for other kinds.
	Pod  *corev1.Pod
	Gone bool
}

// NewVersion takes over object.
func NewVersion(object *unstructured.Unstructured, at time.Time) (Version, error) {
	revision, err := ParseRevision(object.GetResourceVersion())
	if err != nil {
		return Version{}, fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), err)
	}
	object.SetManagedFields(nil)
	version := Version{Revision: revision, At: at, Object: object}
	if object.GetAPIVersion() == "v1" && object.GetKind() == "Pod" {
		version.Pod = &corev1.Pod{}
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, version.Pod)
	}
	return version, err
}

// Leaving reports whether the object is being deleted, or has been.
func (v Version) Leaving() bool { return v.Gone || v.Object.GetDeletionTimestamp() != nil }

// Ended reports whether the object is leaving, or is a Pod that has finished.
func (v Version) Ended() bool { return v.Leaving() || v.Pod != nil && podstate.Finished(v.Pod) }

// Exited reports whether the object has ended, or is a Pod with a container that has.
func (v Version) Exited() bool {
	return v.Ended() || v.Pod != nil && slices.ContainsFunc(v.Pod.Status.ContainerStatuses,
		func(c corev1.ContainerStatus) bool { return c.State.Terminated != nil })
}

// Satisfies reports whether the version is in the state that a step names.
func (v Version) Satisfies(step scenario.Step) bool {
	var inState bool
	switch step.State {
	case podstate.Gone:
		inState = v.Gone
	case podstate.Deleting:
		inState = v.Leaving() && !v.Gone
	case podstate.Exists:
		inState = !v.Leaving()
	default:
		inState = !v.Leaving() && v.Pod != nil && podstate.Holds(step.State, v.Pod)
	}
	return inState &&
		(step.Reason == "" || v.Pod != nil && slices.Contains(podstate.Reasons(v.Pod), step.Reason)) &&
		podstate.Matches(v.Object.Object, map[string]any(step.Matches))
}

// Describe says in a few words what Kubernetes shows.
func (v Version) Describe() string {
	switch {
	case v.Gone:
		return podstate.Gone
	case v.Leaving():
		return podstate.Deleting
	case v.Pod != nil:
		return podstate.Describe(v.Pod)
	}
	return podstate.Exists
}

// Epoch is a span of time in which Argo's controller was proved to have one configuration.
type Epoch struct {
	Number int
	Began  time.Time
	// FollowsRules says that the Pod check is one that must give every Pod the health of the rules.
	FollowsRules bool
	// ThirdParty says that the Pod check is not ours, so that it has the leeway of the rules.
	ThirdParty bool
}

// Sighting is one node of Argo's resource tree, with the revision of the object that Argo judged.
type Sighting struct {
	Revision Revision
	At       time.Time
	Epoch    Epoch
	Health   scenario.Health
	Message  string
	// Parent is the kind of the node's parent, if the tree has the parent too.
	Parent string
	// Stalled says that the machine, and not the script, made Argo miss its time limit. That is no answer at all.
	Stalled bool
}

// StallLabel is put on an object to have Argo judge it again after a stall. An annotation would give a Deployment a new
// generation.
const StallLabel = "argohealth/stalled-at"

// Track is the history of one object, which its UID identifies.
type Track struct {
	Versions  []Version
	Sightings []Sighting
}

// Latest returns the newest version. The track must have one.
func (t Track) Latest() Version { return t.Versions[len(t.Versions)-1] }

// VersionAt returns the version with exactly that revision.
func (t Track) VersionAt(revision Revision) (Version, bool) {
	i, found := slices.BinarySearchFunc(t.Versions, revision, func(v Version, r Revision) int {
		return cmp.Compare(v.Revision, r)
	})
	if !found {
		return Version{}, false
	}
	return t.Versions[i], true
}

// Span ties a step to the part of the record that can prove it.
type Span struct {
	Epoch Epoch
	// From is the subject's revision when the step's action took effect.
	From Revision
	// To is its revision when the step ended, or 0 while the step lasts.
	To Revision
	// Held says what kept a taken worker in the step's state until Argo had shown it.
	Held string
	// Application and Diagnosis are nil until they have been read.
	Application *scenario.Application
	Diagnosis   *Diagnosis
}

// Covers reports whether a revision lies in the span.
func (s Span) Covers(revision Revision) bool {
	return revision >= s.From && (s.To == 0 || revision <= s.To)
}

// Diagnosis is what `argohealth verify` answered.
type Diagnosis struct {
	ExitCode int
	Causes   []string
}

// Subject is an object of a scenario.
type Subject struct {
	// Role is set for a worker of a workload under test.
	Role string
	Track
}

// Timeline is the record of one scenario.
type Timeline struct {
	Subjects map[string]Subject
	// Spans has one entry for each step that has begun.
	Spans []Span
	// Rules are what a Pod check is held to. With Strict, their advice is required too.
	Rules  podstate.Rules
	Strict bool
}

// Held reports whether a step ran in the epoch. In any other, Argo was configured for other scenarios.
func (t Timeline) Held(epoch Epoch) bool {
	return slices.ContainsFunc(t.Spans, func(span Span) bool { return span.Epoch == epoch })
}
