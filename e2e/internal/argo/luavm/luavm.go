// Package luavm runs a health check as Argo CD does, and lets no script reach the host, hang or exhaust the memory.
package luavm

import (
	"errors"
	"fmt"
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
func Run(request Request, object map[string]any) (answer Answer, err error) {
	if request.Bundled || request.Text == lua.PodHealth {
		answer, err = evaluate(request, object, func() {})
	} else {
		answer, err = evaluateInSandbox(request, object)
	}
	if answer.Withheld != "" {
		err = fmt.Errorf("%w: the script uses %s, which is withheld here and which Argo CD would grant",
			ErrNotJudgeable, answer.Withheld)
	}
	return answer, err
}
