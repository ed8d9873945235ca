// Package replay keeps the Pods that live scenarios saw, and judges any check on them without a cluster.
package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/explore"
	"argohealth/e2e/internal/offline/podgen"
	"argohealth/scenarios"
)

// Recording holds the Pod that proved each step of one scenario.
type Recording []Frame

// Frame is one step's Pod.
type Frame struct {
	// Step counts from 1.
	Step int         `json:"step"`
	Pod  *corev1.Pod `json:"pod"`
}

// Record picks from a passed scenario the steps that put a Pod to the check under test.
func Record(s scenario.Scenario, t timeline.Timeline) Recording {
	var recording Recording
	underTest := true
	for i, step := range s.Steps {
		if step.Configure != nil {
			underTest = step.Configure.IsDefault()
		}
		if !underTest || step.Health == "" || step.Health == scenario.Unchanged {
			continue
		}
		for _, version := range slices.Backward(t.Subjects[step.Subject].Versions) {
			if version.Pod != nil && t.Spans[i].Covers(version.Revision) && version.Satisfies(step) {
				pod := version.Pod.DeepCopy()
				delete(pod.Labels, timeline.StallLabel)
				recording = append(recording, Frame{i + 1, pod})
				break
			}
		}
	}
	return recording
}

var (
	timestamps = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
	uids       = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
)

// Save writes a scenario's recording to a folder, without what names the machine or the moment. Each Pod is moved to
// one time of creation, and keeps the intervals of its life.
func (r Recording) Save(dir, name string) error {
	path := filepath.Join(dir, name+".json")
	if len(r) == 0 {
		return os.RemoveAll(path)
	}
	lines := make([]string, len(r))
	for i, frame := range r {
		pod := frame.Pod.DeepCopy()
		pod.ObjectMeta = metav1.ObjectMeta{
			Name: pod.Name, Namespace: pod.Namespace, Labels: pod.Labels, Annotations: pod.Annotations,
			Finalizers: pod.Finalizers, DeletionTimestamp: pod.DeletionTimestamp,
			GenerateName: pod.GenerateName, UID: pod.UID, ResourceVersion: pod.ResourceVersion,
			Generation:        pod.Generation,
			CreationTimestamp: pod.CreationTimestamp, OwnerReferences: pod.OwnerReferences,
		}
		if pod.Spec.NodeName != "" {
			pod.Spec.NodeName = "node-1"
		}
		encoded, err := json.Marshal(Frame{frame.Step, pod})
		if err != nil {
			return err
		}
		shift := explore.Epoch.Add(-10 * time.Minute).Sub(pod.CreationTimestamp.Time)
		lines[i] = timestamps.ReplaceAllStringFunc(uids.ReplaceAllString(string(encoded), podgen.ExampleUID),
			func(stamp string) string {
				at, _ := time.Parse(time.RFC3339, stamp) // it matched the pattern
				return at.Add(shift).Format(time.RFC3339)
			})
	}
	return os.WriteFile(path, []byte("[\n"+strings.Join(lines, ",\n")+"\n]\n"), 0o644)
}

// Shipped returns the checked-in recording of a shipped scenario. Not every scenario has one.
func Shipped(name string) (Recording, error) {
	encoded, err := scenarios.Recorded.ReadFile("recorded/" + name + ".json")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var recording Recording
	return recording, errors.Join(err, json.Unmarshal(encoded, &recording))
}

// Drift returns an error if a live recording differs from the checked-in one in what a check could care about.
func (r Recording) Drift(name string) error {
	shipped, err := Shipped(name)
	if err != nil {
		return err
	}
	if was, is := shipped.outline(), r.outline(); was != is {
		return fmt.Errorf(
			"the recording has drifted from the live cluster; run make record. Recorded: [%s]; live: [%s]", was, is)
	}
	return nil
}

func (r Recording) outline() string {
	frames := make([]string, len(r))
	for i, frame := range r {
		pod, expected := frame.Pod, workload.Defaults().Rules().Expect(frame.Pod)
		frames[i] = fmt.Sprintf("step %d: %s %s, restartPolicy %s, %d+%d containers, labels %v",
			frame.Step, pod.Status.Phase, expected.Status,
			pod.Spec.RestartPolicy, len(pod.Spec.InitContainers), len(pod.Spec.Containers),
			slices.Sorted(maps.Keys(pod.Labels)))
	}
	return strings.Join(frames, "; ")
}
