// Package report is the one model of a run's results, and its file format.
package report

import "time"

// SchemaVersion is the version of the report.json format.
const SchemaVersion = 1

// FileName is the name of a report in a run's output folder.
const FileName = "report.json"

// EvidenceDir is the folder beside a report that holds a folder for each scenario that did not pass, and the logs.
const EvidenceDir = "argohealth-evidence"

// Outcome is how a scenario or a whole run ended.
type Outcome string

// Fail blames the health check. Error blames the environment and is no verdict.
const (
	Pass  Outcome = "pass"
	Fail  Outcome = "fail"
	Error Outcome = "error"
	Skip  Outcome = "skip"
)

// BuildKind says whose build of a workload ran.
type BuildKind string

// The kinds. The first release wrote Vendor for any chart, so ask Build.IsVendors.
const (
	StandIn BuildKind = "stand-in"
	Vendor  BuildKind = "vendor"
	Other   BuildKind = "other"
)

// Report is everything that one run found.
type Report struct {
	SchemaVersion int     `json:"schemaVersion"`
	Verdict       Outcome `json:"verdict"`
	// Error is what stopped the run as a whole, if anything did.
	Error   string `json:"error,omitempty"`
	Profile string `json:"profile"`
	Focus   string `json:"focus,omitempty"`
	// OwnScenarios says that --scenarios took the place of the shipped ones, whatever their names.
	OwnScenarios bool `json:"ownScenarios,omitempty"`
	// Private says that the run had a user's Secrets or values, so that its files are for that user alone.
	Private         bool      `json:"private,omitempty"`
	SuiteVersion    string    `json:"suiteVersion,omitempty"`
	Started         time.Time `json:"started,omitzero"`
	Seconds         float64   `json:"seconds"`
	Argo            Argo      `json:"argo"`
	Kubernetes      string    `json:"kubernetes,omitempty"`
	ContainerEngine string    `json:"containerEngine,omitempty"`
	// Images is "published" or "source".
	Images       string  `json:"images"`
	ImageDigests []Image `json:"imageDigests,omitempty"`
	// Bridge is the first workload's build.
	Bridge Build `json:"bridge"`
	// Workloads is absent from a report of the first release; use Driven.
	Workloads []Workload `json:"workloads,omitempty"`
	// HealthLuaSHA256 is the digest of the Pod check as read back from argocd-cm.
	HealthLuaSHA256 string `json:"healthLuaSHA256"`
	// ConfigurationSHA256 is the digest of the health keys of --argocd-cm, if that was given.
	ConfigurationSHA256 string `json:"configurationSHA256,omitempty"`
	// Offline is absent from a report of a release that did not include the offline suite in a run.
	Offline *Offline `json:"offline,omitempty"`
	Results []Result `json:"results"`
	// Dir is the folder that Read found the report in.
	Dir string `json:"-"`
}

// Argo identifies the Argo CD under test.
type Argo struct {
	// Version is what the running server reported. It may carry a "+build" suffix.
	Version   string `json:"version"`
	Requested string `json:"requested,omitempty"`
	// Engine is the gitops-engine version that holds the built-in checks.
	Engine    string `json:"engine,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

// Image is one container image that the cluster ran.
type Image struct {
	Name   string `json:"name"`
	Digest string `json:"digest"`
}

// Workload is one whose workers were driven.
type Workload struct {
	Name string `json:"name"`
	// Labels are in the form of kubectl's --selector.
	Labels string `json:"labels"`
	// Roles are named as in each Step.
	Roles []string `json:"roles"`
	Build Build    `json:"build"`
}

// Build identifies what Argo CD installed for a workload.
type Build struct {
	Kind BuildKind `json:"kind"`
	// Chart is an OCI address, or the name of a local chart.
	Chart        string `json:"chart,omitempty"`
	ChartVersion string `json:"chartVersion"`
	// Manifests counts the objects of a build that has no chart.
	Manifests int `json:"manifests,omitempty"`
	// Digest is the registry's, or covers the files of a local chart or the manifests.
	Digest string `json:"digest,omitempty"`
}

// Result is the outcome of one scenario.
type Result struct {
	Scenario string `json:"scenario"`
	Profile  string `json:"profile"`
	Claim    string `json:"claim,omitempty"`
	// SHA256 is the digest of the file of a user's own scenario.
	SHA256  string  `json:"sha256,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Reason explains every outcome but a pass.
	Reason string `json:"reason,omitempty"`
	// Advice has a line for each step that is marked as such.
	Advice  []string `json:"advice,omitempty"`
	Seconds float64  `json:"seconds"`
	// Steps are the expectations that were judged. A pass has at least one, and
	// Observed equals Expected in each that is not Advice.
	Steps    []Step   `json:"steps"`
	Timeline []Moment `json:"timeline,omitempty"`
}

// Step is one expectation and what was seen.
type Step struct {
	State string `json:"state"`
	// Role is set for the orchestrator's own workers only.
	Role     string `json:"role,omitempty"`
	Subject  string `json:"subject,omitempty"`
	Expected string `json:"expected"`
	Observed string `json:"observed"`
	Message  string `json:"message,omitempty"`
	// Held says what kept the worker in this state until Argo had shown it.
	Held string `json:"held,omitempty"`
	// Advice says that Observed is not Expected, and that the rules allow it all the same.
	Advice bool `json:"advice,omitempty"`
	// Mismatch is "message" or "parent" if that was wrong beside the right health.
	Mismatch string `json:"mismatch,omitempty"`
	// NotRun says that the scenario ended before this step.
	NotRun bool `json:"notRun,omitempty"`
	// Faults are the places in the subject's timeline where Argo gave this wrong answer, or this cause for advice.
	Faults []Answer `json:"faults,omitempty"`
}

// Answer identifies one of a subject's Moments.
type Answer struct {
	ResourceVersion string `json:"resourceVersion"`
	// Earlier counts Argo's answers to that version before this one, as under other configurations.
	Earlier int `json:"earlier,omitempty"`
}

// Moment is one version of an object, with Argo's answer if Argo showed that version.
type Moment struct {
	Subject         string `json:"subject"`
	ResourceVersion string `json:"resourceVersion"`
	// AtMillis is when the API server's watch delivered the version, from the start of the run.
	AtMillis int64  `json:"atMillis"`
	State    string `json:"state"`
	Health   string `json:"health,omitempty"`
	Message  string `json:"message,omitempty"`
	// LagMillis is how much later Argo's tree showed the version. It is absent if Argo skipped it.
	LagMillis *int64 `json:"lagMillis,omitempty"`
}
