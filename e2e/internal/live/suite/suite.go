// Package suite is the live conformance run, from flags to report. `go test`
// and `argohealth run` are two thin doors to it.
package suite

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/e2e/internal/release/render"
)

// Host runs a function as a Go test, which e2e-framework needs.
type Host func(test func(*testing.T))

type suite struct {
	Options
	inputs
	// ctx ends when no verdict can be reached any more: a signal, a deadline or a broken stream.
	ctx   context.Context
	abort context.CancelCauseFunc

	boot  func() error
	began bool
	// offline judges any Pod check without the cluster, and judgedOffline waits for its verdict on the check under
	// test.
	offline        conformance.Judge
	judgedOffline  func() error
	offlineStarted sync.Once
	testbed        *testbed.Testbed
	configMap      *configlease.ConfigMap
	env            driver.Environment
	// destroy is nil until there is a cluster.
	destroy   func() error
	room      room
	headStart headStart

	mu     sync.Mutex
	report report.Report
	// running holds the scenarios that have begun and not ended, and lastNews when one last did either.
	running  []*driver.Run
	lastNews time.Time
}

var errUnfinished = errors.New("the run did not finish")

// Run runs the suite and writes its report. The error carries the exit code, and is nil only for a pass.
func Run(ctx context.Context, options Options, host Host) error {
	s := &suite{Options: options.withDefaults()}
	s.ctx, s.abort = context.WithCancelCause(ctx)
	defer s.abort(nil)
	s.report = s.newReport()
	// If this process is killed, an earlier pass must not be found in its place.
	if err := s.write(errUnfinished); err != nil {
		return exit.BadInputf("--out: %w", err)
	}
	// It is made only if an image has to be saved.
	scratch := filepath.Join(os.TempDir(), "argohealth-images-"+rand.Text())
	defer os.RemoveAll(scratch)
	var err error
	if s.inputs, err = readInputs(s.ctx, s.Options, scratch); err != nil {
		return errors.Join(err, s.write(err))
	}
	s.describeBuilds()
	s.report.ConfigurationSHA256 = s.configurationSHA256
	if err := s.clearEvidence(); err != nil {
		return exit.BadInputf("--out: %w", err)
	}
	s.offline, s.judgedOffline = conformance.Once(s.ctx, s.heldTo()),
		sync.OnceValue(s.judgeOffline)
	s.boot = sync.OnceValue(s.setUp)
	stop := progress.Explain(s.silentSince, s.tellWaits)
	host(s.test)
	stop()
	return s.conclude(s.tearDown())
}

func (s *suite) newReport() report.Report {
	return report.Report{
		SchemaVersion: report.SchemaVersion, Profile: s.Profile, Focus: s.Focus, OwnScenarios: s.Scenarios != "",
		Private:      s.Install.Values+s.Install.Secret != "",
		SuiteVersion: s.Version, Started: time.Now(),
		Argo:    report.Argo{Requested: s.ArgoVersion, Namespace: s.ArgoNamespace},
		Images:  s.Images,
		Results: []report.Result{},
	}
}

// describeBuilds comes after reading them: only then is an address known to hold no password.
func (s *suite) describeBuilds() {
	for _, b := range s.builds {
		if b.Identity.Kind == report.Vendor && len(s.images) > 0 {
			// It may be running an image of the user's.
			b.Identity.Kind = report.Other
		}
		s.report.Workloads = append(s.report.Workloads, report.WorkloadOf(b.Workload, b.Identity))
	}
	s.report.Bridge, s.report.Private = s.report.Workloads[0].Build, s.isPrivate()
}

func (s *suite) heldTo() conformance.Options {
	return conformance.Options{Workloads: s.workloads, ArgoVersion: s.ArgoVersion}
}

func (s *suite) write(runErr error) error {
	s.report.Seconds = time.Since(s.report.Started).Seconds()
	if s.report.Error = ""; runErr != nil {
		s.report.Error = runErr.Error()
	}
	s.report.Verdict = s.report.Decided()
	if errors.Is(runErr, errUnfinished) || exit.CodeOf(runErr) == exit.BadInput {
		return render.WriteOurs(s.Out, s.report)
	}
	return render.WriteAll(s.Out, s.report)
}

func (s *suite) conclude(runErr error) error {
	if runErr == nil && len(s.report.Results) == 0 && s.report.Offline == nil {
		runErr = exit.BadInputf("no scenario was selected")
	}
	if runErr != nil {
		runErr = redacted{runErr, s.redact}
	}
	slices.SortFunc(s.report.Results, func(a, b report.Result) int {
		return cmp.Or(cmp.Compare(a.Profile, b.Profile), cmp.Compare(a.Scenario, b.Scenario))
	})
	if err := errors.Join(s.write(runErr), render.Text(s.Stdout, s.report), runErr); err != nil {
		return err
	}
	switch s.report.Verdict {
	case report.Pass:
		return nil
	case report.Fail:
		return exit.NotConformantf("not conformant; the report and the evidence are in %s", s.Out)
	default:
		return fmt.Errorf("no verdict; the report is in %s", s.Out)
	}
}

func (s *suite) record(of scenario.Scenario, result report.Result) {
	result.Scenario, result.Profile, result.Claim = of.Name, of.Profile, of.Claim
	if !of.IsShipped {
		result.SHA256 = of.SHA256
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.Results, s.lastNews = append(s.report.Results, result), time.Now()
	s.running = slices.DeleteFunc(s.running, func(run *driver.Run) bool { return run.Name == of.Name })
	// After an abort every scenario has the same reason, and the closing lines give it once.
	if s.ctx.Err() == nil {
		firstReason, _, _ := strings.Cut(result.Reason, "\n")
		line := fmt.Sprintf("%-5s %-36s %5.1fs  %s", strings.ToUpper(string(result.Outcome)), of.Name, result.Seconds,
			sanitize.Line(firstReason))
		fmt.Fprintln(s.Stderr, strings.TrimSpace(line))
	}
}

// redacted is an error without the user's values in its text, and with its exit code.
type redacted struct {
	error
	replacer *strings.Replacer
}

func (r redacted) Error() string { return r.replacer.Replace(r.error.Error()) }
func (r redacted) Unwrap() error { return r.error }
