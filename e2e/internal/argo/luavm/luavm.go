// Package luavm runs a health check as Argo CD does, and lets no script reach the host, hang or exhaust the memory.
package luavm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/lua"
)

// The limits on one evaluation. The time is Argo's; it is counted in CPU time, so that a stalled machine is no timeout.
const (
	TimeLimit   = time.Second
	MemoryLimit = 256 << 20
)

// Script is a health check and its useOpenLibs.
type Script struct {
	Text     string
	OpenLibs bool
}

// Mode is a way to run a script.
type Mode int

const (
	// Precompiled gives the answers of Argo's VM, but compiles each script once and not for each object. It answers
	// only when the script returns a plain status and message; in every other case it asks Argo.
	Precompiled Mode = iota
	// Unmodified always asks Argo.
	Unmodified
	// Coverage records the decisions and lines of an instrumented script. Its answer is a hint, to be confirmed.
	Coverage
	// Details is Coverage with the fields and comparisons.
	Details
)

// Request is one evaluation.
type Request struct {
	Script
	Mode Mode
	// Clock is what the script takes for the present. The zero value is the real clock.
	Clock time.Time
	// Bundled says that the script comes with Argo CD.
	Bundled bool
}

// Breach is a limit that a script has passed.
type Breach string

// The breaches, in words for the user.
const (
	TooSlow   Breach = "the script did not finish within Argo CD's limit of 1 s (an endless loop?)"
	TooGreedy Breach = "the script needs more than the memory limit of 256 MiB (an endless allocation?)"
)

// Answer is what became of an evaluation.
type Answer struct {
	Status  health.HealthStatusCode
	Message string
	// DeletionMessage is what Argo CD 3.6 shows for an object that is being deleted. Earlier releases ignore it.
	DeletionMessage string
	// Failed says that the script raised an error, which is the Message, or has a Breach.
	Failed bool
	Breach Breach
	Trace  *luatrace.Trace
	// Withheld names what the script was refused. Run turns it into an error.
	Withheld string
}

// ErrNotJudgeable marks a script whose answer depends on what only Argo CD's own container has.
var ErrNotJudgeable = errors.New("not judgeable offline")

// Run evaluates a script on an object. After an error there is no answer, and so no verdict on the script.
func Run(request Request, object map[string]any) (Answer, error) {
	answers, err := RunAll(request, []Case{{object, request.Clock}})
	return answers[0], err
}

// Case is an object, and the time at which it is evaluated.
type Case struct {
	Object map[string]any
	Clock  time.Time
}

// RunAll is Run for several cases, which share one trip to a child process. It ends after the first that has a Breach
// or an error, so there may be fewer answers than cases, and an error is about the last answer.
func RunAll(request Request, cases []Case) (answers []Answer, err error) {
	isTrusted := request.Bundled || request.Text == lua.PodHealth
	if !isTrusted && len(cases) > 1 {
		// Which case has ended a sandbox is found out one by one.
		if answers, err = evaluateInSandbox(request, cases); err == nil && len(answers) == len(cases) &&
			!slices.ContainsFunc(answers, func(a Answer) bool { return a.Breach != "" || a.Withheld != "" }) {
			return answers, nil
		}
	}
	answers, err = nil, nil
	for i := 0; i < len(cases) && err == nil && (i == 0 || answers[i-1].Breach == ""); i++ {
		one := make([]Answer, 1)
		if request.Clock = cases[i].Clock; isTrusted {
			one[0], err = evaluate(request, cases[i].Object, func() {})
		} else {
			one, err = evaluateInSandbox(request, cases[i:i+1])
		}
		if answers = append(answers, cmp.Or(one...)); answers[i].Withheld != "" {
			err = fmt.Errorf("%w: the script uses %s, which is withheld here and which Argo CD would grant",
				ErrNotJudgeable, answers[i].Withheld)
		}
	}
	return answers, err
}
