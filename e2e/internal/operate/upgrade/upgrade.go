// Package upgrade says what a change of Argo CD's version does to the health of resources. It runs each release's own
// bundled scripts, and derives the rest of its behaviour from the linked release and the known differences.
package upgrade

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"time"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/argo/evaluate"
)

// The names of the differences in manifests/argo/differences.yaml.
const (
	errorsWithoutTraceback  = "errors-without-traceback"
	hpaFailuresFirst        = "hpa-failures-first"
	hpaWithoutBetaVersions  = "hpa-without-beta-versions"
	nilAssignmentsCompile   = "nil-assignments-compile"
	nilFallsBack            = "nil-falls-back"
	checksSeeDeletion       = "checks-see-deletion"
	deletionNamesFinalizers = "deletion-names-finalizers"
	wildcardEndsApart       = "wildcard-ends-apart"
	ignoreRestartPolicy     = "ignore-restart-policy"
	suspendedJobMessage     = "suspended-job-message"
	resumedJobProgresses    = "resumed-job-progresses"
	hpaMetricGrace          = "hpa-metric-grace"
)

// Release is a version of Argo CD and its resource_customizations folder.
type Release struct {
	Version string
	Scripts fs.FS
}

// Upgrade is a move from one release to another, newer or older, under one configuration. It is safe for concurrent
// use.
type Upgrade struct {
	from, to  release
	overrides overrides
	history   argoversion.History
	// differences are those that only one of the two releases has.
	differences []argoversion.Difference
	clock       time.Time
}

// New takes nil for a configuration without overrides. Both releases judge at the time of clock, so that the passing of
// time is never taken for a change.
func New(from, to Release, configuration *evaluate.Evaluator, clock time.Time) (*Upgrade, error) {
	history, err := argoversion.ShippedHistory()
	if err != nil {
		return nil, err
	}
	u := &Upgrade{
		overrides: newOverrides(cmp.Or(configuration, &evaluate.Evaluator{})), history: history, clock: clock,
		differences: history.Between(from.Version, to.Version),
	}
	if u.from, err = newRelease(from, history); err != nil {
		return nil, err
	}
	if u.to, err = newRelease(to, history); err != nil {
		return nil, err
	}
	return u, nil
}

// release is all that decides how one version judges.
type release struct {
	version string
	bundle  bundle
	known   argoversion.Knowledge
	// has holds the differences by name.
	has map[string]bool
}

func newRelease(given Release, history argoversion.History) (release, error) {
	scripts, err := readBundle(given.Scripts)
	if err != nil {
		return release{}, fmt.Errorf("reading the health checks of Argo CD %s: %w", given.Version, err)
	}
	r := release{version: given.Version, bundle: scripts, known: history.Knows(given.Version), has: map[string]bool{}}
	for _, difference := range history.Differences {
		r.has[difference.Name] = difference.In(given.Version)
	}
	return r, nil
}

// toggled returns the release as it would be if it lacked a difference that it has, or had one that it lacks.
func (r release) toggled(difference string) release {
	r.has = maps.Clone(r.has)
	r.has[difference] = !r.has[difference]
	return r
}

// withBundle returns the release as it would be with other scripts.
func (r release) withBundle(scripts bundle) release {
	r.bundle = scripts
	return r
}

func (r release) wholeDoubt() string {
	return fmt.Sprintf("How Argo CD %s chooses and runs its checks has not been compared with %s.",
		r.version, argoversion.Linked)
}

func (r release) engineDoubt() string {
	return fmt.Sprintf("The built-in checks of Argo CD %s, and its rule for deletion, have not been compared with %s.",
		r.version, argoversion.Linked)
}

func (r release) compilerDoubt(c *check) string {
	return fmt.Sprintf("The Lua compiler of Argo CD %s gets consecutive assignments of nil in %s wrong.", r.version, c)
}
