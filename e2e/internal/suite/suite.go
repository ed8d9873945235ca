// Package suite is the live conformance run, from flags to report. `go test`
// and `argohealth run` are two thin doors to it.
package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient"
	argoflags "github.com/argoproj/argo-cd/v3/util/config"
	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	controllerlog "sigs.k8s.io/controller-runtime/pkg/log"

	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/printable"
	"argohealth/e2e/internal/render"
	"argohealth/e2e/internal/report"
	"argohealth/e2e/internal/scenario"
)

// Host runs a function as a Go test, which e2e-framework needs.
type Host func(test func(*testing.T))

type suite struct {
	Options
	plan
	// ctx ends when no verdict can be reached any more: a signal, a deadline or a broken stream.
	ctx   context.Context
	abort context.CancelCauseFunc

	boot      func() error
	live      live
	slots     chan struct{}
	headStart headStart

	mu     sync.Mutex
	report report.Report
}

// Run runs the suite and writes its report. The error carries the exit code, and is nil only for a pass.
func Run(ctx context.Context, options Options, host Host) error {
	// What client-go has to say about a cluster that is going away would bury the cause, which we report ourselves.
	klog.SetLogger(logr.Discard())
	controllerlog.SetLogger(logr.Discard())
	// Argo's client would take these to the user's own server.
	for _, name := range []string{apiclient.EnvArgoCDServer, apiclient.EnvArgoCDAuthToken} {
		if err := os.Unsetenv(name); err != nil {
			return err
		}
	}
	if err := errors.Join(os.Unsetenv("ARGOCD_OPTS"), argoflags.LoadFlags()); err != nil {
		return err
	}
	ctx, stopListening := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stopListening()

	s := &suite{Options: options.withDefaults(), slots: make(chan struct{}, maxScenariosAtOnce)}
	s.ctx, s.abort = context.WithCancelCause(ctx)
	defer s.abort(nil)
	s.report = s.newReport()
	// If this process is killed, an earlier pass must not be found in its place.
	if err := errors.Join(s.write(errors.New("the run did not finish")), s.clearEvidence()); err != nil {
		return exit.BadInputf("--out: %w", err)
	}
	var err error
	if s.plan, err = newPlan(s.Options); err != nil {
		return errors.Join(err, s.write(err))
	}
	// Only now is the address known to hold no password.
	s.report.Bridge.Chart = s.Chart
	s.boot = sync.OnceValue(s.bootCluster)
	host(s.test)
	return s.conclude(s.finish())
}

func (s *suite) newReport() report.Report {
	r := report.Report{
		SchemaVersion: report.SchemaVersion, Profile: s.Profile, Focus: s.Focus, OwnScenarios: s.Scenarios != "", SuiteVersion: s.Version, Started: time.Now(),
		Argo:    report.Argo{Requested: s.ArgoVersion, Namespace: s.ArgoNamespace},
		Images:  s.Images,
		Bridge:  report.Bridge{Kind: report.StandIn, ChartVersion: s.ChartVersion},
		Results: []report.Result{},
	}
	if s.Chart != "" {
		r.Bridge.Kind = report.Vendor
	}
	return r
}

func (s *suite) write(runErr error) error {
	s.report.Seconds = time.Since(s.report.Started).Seconds()
	s.report.Verdict, s.report.Error = report.Decide(s.report.Results, runErr), ""
	if runErr != nil {
		s.report.Error = runErr.Error()
	}
	return render.WriteAll(s.Out, s.report)
}

func (s *suite) conclude(runErr error) error {
	if runErr == nil && len(s.report.Results) == 0 {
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
	result.Reason = s.redact.Replace(result.Reason)
	if result.Steps == nil {
		result.Steps = []report.Step{}
	}
	for i := range result.Steps {
		result.Steps[i].Message = s.redact.Replace(result.Steps[i].Message)
	}
	for i := range result.Timeline {
		result.Timeline[i].Message = s.redact.Replace(result.Timeline[i].Message)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.Results = append(s.report.Results, result)
	// After an abort every scenario has the same reason, and the closing lines give it once.
	if s.ctx.Err() == nil {
		line := fmt.Sprintf("%-5s %-36s %5.1fs  %s", strings.ToUpper(string(result.Outcome)), of.Name, result.Seconds, printable.Line(result.Reason))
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
