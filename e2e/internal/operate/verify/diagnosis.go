package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
)

// Cause is one thing that can be wrong with an installation.
type Cause string

// The causes. Each finding is a root cause: what merely follows from one is not another finding.
const (
	UnlabelledConfigMap Cause = "unlabelled-configmap"
	BrokenEntry         Cause = "broken-entry"
	NoOverride          Cause = "no-override"
	DeadKey             Cause = "dead-key"
	NeedsOpenLibs       Cause = "needs-open-libs"
	NonconformantCheck  Cause = "nonconformant-check"
	FaultyCheck         Cause = "faulty-check"
	LabelTracking       Cause = "label-tracking"
	MissingWorkerLabel  Cause = "missing-worker-label"
	NoProbes            Cause = "no-probes"
	EmptyPool           Cause = "empty-pool"
	FailingPool         Cause = "failing-pool"
	ShortPool           Cause = "short-pool"
	StaleTree           Cause = "stale-tree"
	NotInTree           Cause = "not-in-tree"
)

// Finding is a cause, the evidence for it, and its cure.
type Finding struct {
	Cause  Cause  `json:"cause"`
	Detail string `json:"detail"`
	Fix    string `json:"fix"`
}

// Diagnosis is what Run saw.
type Diagnosis struct {
	ArgoNamespace string        `json:"argoNamespace"`
	Tracking      string        `json:"trackingMethod"`
	PodCheck      PodCheck      `json:"podCheck"`
	Applications  []Application `json:"applications"`
	Pools         []Pool        `json:"pools"`
	Workers       []Worker      `json:"workers"`
	// TreeRead is false when no Argo CD server was asked.
	TreeRead bool      `json:"treeRead"`
	Findings []Finding `json:"findings"`
	// Notices are worth knowing, and fail nothing.
	Notices []string `json:"notices"`
}

// PodCheck is the override that Argo CD uses for Pods, and how it did in the offline suite.
type PodCheck struct {
	Installed bool            `json:"installed"`
	SHA256    string          `json:"sha256,omitempty"`
	OpenLibs  bool            `json:"useOpenLibs"`
	Offline   *report.Offline `json:"offline,omitempty"`
}

// Application is an Argo CD Application that deploys to a namespace with workers.
type Application struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Sync      string `json:"sync"`
	Health    string `json:"health"`
}

// Pool counts the workers of one role.
type Pool struct {
	Workload  string `json:"workload"`
	Namespace string `json:"namespace"`
	Role      string `json:"role"`
	Workers   int    `json:"workers"`
	Ready     int    `json:"ready"`
	Degraded  int    `json:"degraded"`
}

// Worker is a worker Pod, or one that would be with MissingLabels.
type Worker struct {
	Namespace     string                  `json:"namespace"`
	Name          string                  `json:"name"`
	Workload      string                  `json:"workload"`
	Role          string                  `json:"role"`
	MissingLabels string                  `json:"missingLabels,omitempty"`
	State         string                  `json:"state"`
	Expected      health.HealthStatusCode `json:"expected"`
	// Installed is what the installed configuration gives; it is empty if Argo CD cannot load that.
	Installed health.HealthStatusCode `json:"installed"`
	// Tree is what Argo CD's resource tree shows; it is empty if the Pod is not there, or the tree was not read.
	Tree health.HealthStatusCode `json:"tree,omitempty"`
}

// OK reports whether nothing is wrong.
func (d Diagnosis) OK() bool { return len(d.Findings) == 0 }

// Causes names each finding's cause.
func (d Diagnosis) Causes() (causes []string) {
	for _, finding := range d.Findings {
		causes = append(causes, string(finding.Cause))
	}
	return causes
}

// Verdict carries the exit code, and is nil if nothing is wrong.
func (d Diagnosis) Verdict() error {
	if d.OK() {
		return nil
	}
	return exit.NotConformantf("found %s", strings.Join(d.Causes(), ", "))
}

func (d *Diagnosis) find(cause Cause, detail, fix string) {
	d.Findings = append(d.Findings, Finding{cause, detail, fix})
}

func (d *Diagnosis) has(cause Cause) bool {
	return slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.Cause == cause })
}

func (d *Diagnosis) notef(format string, args ...any) {
	d.Notices = append(d.Notices, fmt.Sprintf(format, args...))
}

// some lists the first few of what may be thousands.
func some(items []string) string {
	const shown = 3
	if len(items) > shown {
		return fmt.Sprintf("%s; and %d more", strings.Join(items[:shown], "; "), len(items)-shown)
	}
	return strings.Join(items, "; ")
}
