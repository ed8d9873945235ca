package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/exit"
)

// scriptAnswer is what a release makes of a script's return value.
type scriptAnswer struct {
	Answer
	isNil           bool
	deletionMessage string
}

// The linked VM takes nil for {}, and does not mind the type of deletionMessage. Wrapped in these two, a script tells
// both in its health. The functions that the wrapper needs are arguments, which the script can neither see nor replace.
const (
	probeOpening = `return (function(check, select, type)
  local function last(...) if select("#", ...) > 0 then return (select(select("#", ...), ...)) end end
  local health = last(check())
  if health == nil then return {status = "Missing"} end
  local text = health.deletionMessage
  if text == nil then text = health.DeletionMessage end
  if text ~= nil and type(text) ~= "string" then return {status = "Degraded"} end
  return {status = "Healthy", message = text}
end)(function(...) `
	probeClosing = "\nend, select, type)"

	probedNil      = health.HealthStatusMissing
	probedMistyped = health.HealthStatusDegraded
)

func (s *subject) runScript(r release, c *check) scriptAnswer {
	answer := scriptAnswer{Answer: s.run(c, c.Script)}
	answer.DecidedBy = c.source
	if !r.has[nilAssignmentsCompile] && c.miscompiled() {
		answer.Doubt = r.compilerDoubt(c)
	}
	if answer.failed {
		if !r.has[errorsWithoutTraceback] && strings.HasPrefix(answer.Message, "<string>:") {
			answer.Message += "\nstack traceback: …"
		}
		return answer
	}
	mayBeNil := r.has[nilFallsBack] && answer.Status == ""
	mayHaveMessage := r.has[checksSeeDeletion] && (s.deleting || strings.Contains(c.Text, "deletionMessage"))
	if !mayBeNil && !mayHaveMessage {
		return answer
	}
	switch probed := s.run(c, luavm.Script{Text: probeOpening + c.Text + probeClosing, OpenLibs: c.OpenLibs}); {
	case probed.failed:
		answer.Doubt = fmt.Sprintf("What %s returns could not be examined: %s", c, probed.Message)
	case probed.Status == probedNil:
		answer.isNil = true
	case !mayHaveMessage:
	case probed.Status == probedMistyped:
		// Argo takes a field of the wrong type for an empty table.
		answer.Status, answer.Message = "", ""
	case answer.Status != "" && !answer.invalid:
		answer.deletionMessage = probed.Message
	}
	return answer
}

// run runs a check's script, or its probe, in the linked VM. A release's scripts were downloaded, so they get the
// sandbox as the user's do.
func (s *subject) run(c *check, script luavm.Script) Answer {
	if answer, known := s.answers[script]; known || s.err != nil {
		return answer
	}
	ran, err := luavm.Run(luavm.Request{Script: script, Clock: s.clock}, s.object.Object)
	answer := Answer{
		Status: ran.Status, Message: ran.Message, failed: ran.Failed, invalid: evaluate.Result{Answer: ran}.IsInvalid(),
	}
	switch {
	case errors.Is(err, luavm.ErrNotJudgeable):
		answer = Answer{
			Status: health.HealthStatusUnknown, failed: true,
			Doubt: fmt.Sprintf("Only Argo CD can run %s, which uses %s.", c, ran.Withheld),
		}
	case ran.Breach != "" && c.source == evaluate.Override:
		s.err = exit.BadInputf("%s: %s", c, ran.Breach)
	case err != nil || ran.Breach != "":
		s.err = fmt.Errorf("%s: %w", c, cmp.Or(err, errors.New(string(ran.Breach))))
	}
	s.answers[script] = answer
	return answer
}
