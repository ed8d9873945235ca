// Package scenario reads scenario files: what to do to a cluster, and what Argo must then say.
// The comments on these types become the descriptions in scenarios/schema.json.
package scenario

import "argohealth/e2e/internal/model/workload"

// The profiles. Core and Extended label scenarios; Core and Full select them.
const (
	Core     = "core"
	Extended = "extended"
	Full     = "full"
)

// The values of ForEach.
const (
	EachWorkload = "workload"
	EachRole     = "role"
)

// Scenario is one claim and the steps that prove it.
type Scenario struct {
	// Name is the file's name without its extension.
	Name string `json:"-"`
	// File is where the scenario was read from.
	File string `json:"-"`
	// SHA256 is the digest of that file's text.
	SHA256 string `json:"-"`
	// IsShipped is false for a user's own scenario, every expectation of which is required of any check.
	IsShipped bool `json:"-"`
	// Workload and Role are whose workers it takes and makes. For sets them.
	Workload workload.Workload `json:"-"`
	Role     string            `json:"-"`
	// Claim is the sentence that a pass proves.
	Claim string `json:"claim" jsonschema:"minLength=1"`
	// Profile is core, or extended for scenarios that only the full profile runs.
	Profile string `json:"profile" jsonschema:"enum=core,enum=extended"`
	// ForEach repeats the scenario for each workload, or for each role of each. ${role} stands for the role.
	ForEach string `json:"forEach,omitempty" jsonschema:"enum=workload,enum=role"`
	// OnlyFor names a workload. The scenario is left out of a run that does not have it, with the roles that it takes.
	OnlyFor string `json:"onlyFor,omitempty"`
	// Steps run in order. Each has at most one action, then any expectations.
	Steps []Step `json:"steps" jsonschema:"minItems=1,maxItems=200"`
}

// Fragment is a Kubernetes object, or a part of one. In its strings, ${id} stands for the scenario's unique name.
type Fragment map[string]any

// Step is one action and what must hold after it.
type Step struct {
	// Line is where the step starts in its file.
	Line int `json:"-"`
	// Subject names the object of this step. It defaults to the subject of the step before.
	Subject string `json:"subject,omitempty" jsonschema:"pattern=^[a-z]([a-z0-9-]*[a-z0-9])?$,maxLength=24"`

	// Take makes one of the orchestrator's own workers the subject.
	Take *Take `json:"take,omitempty"`
	// Worker creates a Pod with the worker labels. The value is a strategic merge patch over the base Pod.
	Worker Fragment `json:"worker,omitzero"`
	// Pod creates a Pod without the worker labels. The value is a strategic merge patch over the base Pod.
	Pod Fragment `json:"pod,omitzero"`
	// Create creates any object. A namespaced one is named ${id}-SUBJECT and joins the Application's tree.
	Create Fragment `json:"create,omitzero"`
	// Ownerless leaves a created object without an owner, and so outside the tree.
	Ownerless bool `json:"ownerless,omitempty"`
	// Find makes an object that something else creates the subject.
	Find *Find `json:"find,omitempty"`
	// Do drives the subject as a black box.
	Do Verb `json:"do,omitempty" jsonschema:"enum=start,enum=start-with-bad-image,enum=open-session,enum=drain,enum=end-session,enum=kill,enum=release,enum=delete,enum=uninstall"`
	// Signal sends a signal to a container of the subject, through the node's container runtime.
	Signal *Signal `json:"signal,omitempty"`
	// Patch changes the subject: a strategic merge patch for a Pod, a JSON merge patch otherwise.
	Patch Fragment `json:"patch,omitzero"`
	// WriteStatus writes the status of a resource that has no controller here. It is refused for Pods.
	WriteStatus Fragment `json:"writeStatus,omitzero"`
	// Install creates or upgrades the scenario's own Application, in a namespace of its own, and syncs it.
	Install *Install `json:"install,omitempty"`
	// Configure changes argocd-cm for the steps that follow. {} is the check under test, as Bridge's guide installs it.
	Configure *Setup `json:"configure,omitempty"`

	// State is what Kubernetes must show before Argo is asked.
	State string `json:"state,omitempty" jsonschema:"enum=start,enum=unready,enum=ready,enum=drain,enum=fail,enum=complete,enum=image-error,enum=waiting,enum=container-failed,enum=deleting,enum=gone,enum=exists"`
	// Reason narrows the state to a Pod with this reason on itself, a condition or a container.
	Reason string `json:"reason,omitempty"`
	// Matches narrows the state to an object with these fields. null means absent.
	Matches Fragment `json:"matches,omitzero"`
	// Health is what Argo's resource tree must show for the subject in that state.
	Health Health `json:"health,omitempty"`
	// HealthFrom replaces health from an Argo CD minor version on, as in {"3.5": Healthy}.
	HealthFrom map[string]Health `json:"healthFrom,omitempty"`
	// Message must be part of Argo's message.
	Message string `json:"message,omitempty"`
	// Parent is the kind of the subject's parent in the tree.
	Parent string `json:"parent,omitempty"`
	// Application is what the scenario's Application must show after a refresh.
	Application *Application `json:"application,omitempty"`
	// Verify runs `argohealth verify` on the scenario's Bridge, with only get and list rights.
	Verify *Verify `json:"verify,omitempty"`
}

// Verb is a black-box action.
type Verb string

// The verbs. docs/scenarios.md describes them.
const (
	Start             Verb = "start"
	StartWithBadImage Verb = "start-with-bad-image"
	OpenSession       Verb = "open-session"
	Drain             Verb = "drain"
	EndSession        Verb = "end-session"
	Kill              Verb = "kill"
	Release           Verb = "release"
	Delete            Verb = "delete"
	Uninstall         Verb = "uninstall"
)

// Health is an Argo health status, None for no health at all, or Unchanged for the subject's previous answer.
type Health string

// The two values of Health that are not Argo's.
const (
	None      Health = "None"
	Unchanged Health = "Unchanged"
)

// Take picks a worker that no other scenario uses.
type Take struct {
	// Role is one of the workload's. It defaults to the scenario's own, which without forEach is the first.
	Role string `json:"role,omitempty"`
	// Replaces names an earlier subject: the worker must have been created after that one ended, in a pool that is full
	// again.
	Replaces string `json:"replaces,omitempty"`
}

// Find describes an object in the scenario's namespace.
type Find struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Metadata holds fields that the object has, such as its name or labels.
	Metadata Fragment `json:"metadata"`
}

// Signal is a signal for the first process of a container.
type Signal struct {
	Name string `json:"name" jsonschema:"enum=SIGTERM,enum=SIGKILL,enum=SIGUSR1"`
	// Container defaults to the main one.
	Container string `json:"container,omitempty"`
}

// Install is the source of an Application: one of its two fields.
type Install struct {
	// Bridge installs the stand-in chart with these values and waits until it is Healthy. Beside another build the
	// scenario is skipped.
	Bridge Fragment `json:"bridge,omitzero"`
	// Objects installs these manifests, and does not wait for the sync.
	Objects []Fragment `json:"objects,omitempty" jsonschema:"minItems=1"`
}

// PodCheck says which Pod check a Setup installs.
type PodCheck string

// The zero PodCheck is the check under test.
const (
	ShippedCheck PodCheck = "shipped"
	NoCheck      PodCheck = "none"
)

// Setup is a configuration of Argo CD, as a difference from a stock installation.
type Setup struct {
	// PodCheck is shipped or none. It defaults to the check under test.
	PodCheck PodCheck `json:"podCheck,omitempty" jsonschema:"enum=shipped,enum=none"`
	// With names opt-in checks, as `argohealth config --with` does.
	With []string `json:"with,omitempty"`
	// Over holds keys that argocd-cm has already, for `argohealth config --merge` to merge into.
	Over map[string]string `json:"over,omitempty"`
	// Set holds keys that are written last, as they are. A line ${lua:NAME} stands for the shipped check NAME: pod or
	// an opt-in.
	Set map[string]string `json:"set,omitempty"`
	// Kubectl applies what `argohealth config` prints with kubectl, as an operator does.
	Kubectl bool `json:"kubectl,omitempty"`
}

// Application holds expectations about an Application. Absent fields are not compared.
type Application struct {
	// Operation is the phase of the last sync.
	Operation string `json:"operation,omitempty" jsonschema:"enum=Running,enum=Succeeded,enum=Failed"`
	Sync      string `json:"sync,omitempty" jsonschema:"enum=Synced,enum=OutOfSync"`
	Health    string `json:"health,omitempty" jsonschema:"enum=Healthy,enum=Progressing,enum=Degraded,enum=Suspended,enum=Missing,enum=Unknown"`
	// Prunes lists exactly the subjects that Argo proposes to prune.
	Prunes []string `json:"prunes,omitzero"`
}

// Verify holds expectations about `argohealth verify`.
type Verify struct {
	// Causes lists exactly the causes that it must name. With none it must exit 0, otherwise 1.
	Causes []string `json:"causes"`
	// Tree gives it argocd-server's address and a token too.
	Tree bool `json:"tree,omitempty"`
}
