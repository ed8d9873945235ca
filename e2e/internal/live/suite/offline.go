package suite

import (
	"errors"
	"fmt"
	"strings"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/report"
)

// errUnsafe ends a run with a verdict: in Argo CD such a script would hang the controller, or take the machine's
// memory.
var errUnsafe = errors.New("the check passes the limit of time or memory")

// judgeOffline puts the offline suite's verdict in the report. It runs beside the live scenarios or their set-up.
func (s *suite) judgeOffline() error {
	if !s.baseline.JudgesPods() {
		return nil
	}
	evaluator, err := evaluate.New(s.baseline.Data)
	if err != nil {
		return err
	}
	found, err := s.offline(evaluator)
	if errors.Is(err, luavm.ErrNotJudgeable) {
		found, err = report.Offline{NotJudged: err.Error()}, nil
	}
	if err == nil {
		found.Strict = s.Strict
		s.report.Offline = &found
		fmt.Fprintf(s.Stderr, "%-5s the offline suite: %s\n",
			strings.ToUpper(string(found.Outcome())), sanitize.Line(found.Summary()))
	}
	if hint := argocm.OtherWorkers(s.baseline.Script, s.workloads); hint != "" {
		fmt.Fprintln(s.Stderr, "The check may be for other workers.", sanitize.Line(hint))
	}
	if found.Breached() {
		err = errUnsafe
	}
	if err != nil {
		s.abort(err)
	}
	return err
}

// startOffline may be called again and again. An error aborts the run, and judgedOffline gives it to whoever asks.
func (s *suite) startOffline() { s.offlineStarted.Do(func() { go s.judgedOffline() }) } //nolint:errcheck // see above
