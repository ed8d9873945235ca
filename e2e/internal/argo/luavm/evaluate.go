package luavm

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	gopherlua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/base/input"
)

// prepared is what is made once from a script's text.
type prepared struct {
	// refusal is why the script is not run. A syntax error is none: Argo reports that in its own words.
	refusal error
	// proto is nil if the script does not compile.
	proto   *gopherlua.FunctionProto
	program func() (*luatrace.Program, error)
	tracers sync.Pool
}

var preparedScripts sync.Map // Script to *prepared

func prepare(script Script) *prepared {
	if known, ok := preparedScripts.Load(script); ok {
		return known.(*prepared)
	}
	p := &prepared{
		program: sync.OnceValues(func() (*luatrace.Program, error) { return luatrace.Instrument(script.Text) }),
	}
	if input.HasTooManyTokens(script.Text) {
		p.refusal = fmt.Errorf("not run: %w", input.ErrScriptTooLong)
	} else {
		p.proto, _ = compile(script.Text)
	}
	preparedScripts.Store(script, p)
	return p
}

// evaluate calls begin before each run of the script, since each has the limits to itself.
func evaluate(request Request, object map[string]any, begin func()) (Answer, error) {
	p := prepare(request.Script)
	switch {
	case p.refusal != nil:
		return failure(p.refusal), nil
	case request.Mode == Coverage || request.Mode == Details:
		return p.trace(request, object, begin)
	case p.proto == nil:
		return askArgo(request.Text, request.OpenLibs, object, begin)
	}
	// This VM comes first in any case: it alone sees what is withheld, and it has no deadline on the wall clock.
	begin()
	status, deletionMessage, refused := p.run(request, object)
	switch {
	case refused != Answer{}:
		return refused, nil
	case status != nil && request.Mode == Precompiled:
		return Answer{Status: status.Status, Message: status.Message}, nil
	}
	answer, err := askArgo(confined(request.Text, request.Clock), request.OpenLibs, object, begin)
	answer.DeletionMessage = deletionMessage
	return answer, err
}

func failure(err error) Answer {
	return Answer{Status: health.HealthStatusUnknown, Message: err.Error(), Failed: true}
}

func breached(breach Breach) Answer {
	answer := failure(errors.New(string(breach)))
	answer.Breach = breach
	return answer
}

func (p *prepared) run(
	request Request, object map[string]any,
) (status *health.HealthStatus, deletionMessage string, refused Answer) {
	vm := &confinedVM{LState: NewVM(request.OpenLibs)}
	defer vm.Close()
	var now gopherlua.LGFunction
	if !request.Clock.IsZero() {
		now = func(state *gopherlua.LState) int {
			state.Push(gopherlua.LNumber(request.Clock.Unix()))
			return 1
		}
	}
	vm.confine(now, func(state *gopherlua.LState) int { state.SetTop(1); return 1 })
	vm.SetGlobal("obj", LuaValue(vm.LState, object))
	vm.Push(vm.NewFunctionFromProto(p.proto))
	if vm.PCall(0, gopherlua.MultRet, nil) == nil {
		status = plainHealth(vm.Get(-1))
		if table, isTable := vm.Get(-1).(*gopherlua.LTable); isTable {
			deletionMessage = gopherlua.LVAsString(table.RawGetString("deletionMessage"))
		}
	}
	return status, deletionMessage, vm.refused
}

// askArgo asks again after Argo's own deadline. That is on the wall clock, and the script has just been seen to finish.
func askArgo(script string, openLibs bool, object map[string]any, begin func()) (Answer, error) {
	for range 5 {
		begin()
		started := time.Now()
		status, err := argolua.VM{
			UseOpenLibs: openLibs,
		}.ExecuteHealthLua(&unstructured.Unstructured{Object: object}, script)
		switch {
		case time.Since(started) >= TimeLimit:
		case err != nil:
			return failure(err), nil
		default:
			return Answer{Status: status.Status, Message: status.Message}, nil
		}
	}
	return Answer{}, errors.New("the machine is too busy to run the script within Argo CD's limit of 1 s")
}

// tracingVM is reused, since a new VM costs more than a traced run.
type tracingVM struct {
	confinedVM
	tracer *luatrace.Tracer
	clock  time.Time
	dice   rand.PCG
}

func newTracingVM(program *luatrace.Program, openLibs bool) *tracingVM {
	vm := &tracingVM{LState: NewVM(openLibs)}
	vm.confine(func(state *gopherlua.LState) int {
		now := gopherlua.LNumber(vm.clock.Unix())
		vm.tracer.Clock(now)
		state.Push(now)
		return 1
	}, func(state *gopherlua.LState) int { return vm.tracer.Computed(state) })
	if math, open := vm.GetGlobal("math").(*gopherlua.LTable); open {
		math.RawSetString("random", vm.NewFunction(vm.random))
	}
	vm.tracer = luatrace.NewTracer(program, vm.LState)
	return vm
}

// random is math.random with a seed that follows the clock, so that the same request gives the same trace.
func (vm *tracingVM) random(state *gopherlua.LState) int {
	vm.tracer.Clock(gopherlua.LNumber(vm.clock.Unix()))
	drawn, low, high := rand.New(&vm.dice).Float64(), 1, state.OptInt(1, 1)
	if state.GetTop() > 1 {
		low, high = high, state.CheckInt(2)
	}
	if state.GetTop() > 0 {
		drawn = float64(low + int(drawn*float64(high-low+1)))
	}
	state.Push(gopherlua.LNumber(drawn))
	return 1
}

func (p *prepared) trace(request Request, object map[string]any, begin func()) (Answer, error) {
	program, err := p.program()
	if err != nil {
		return Answer{}, err
	}
	vm, reused := p.tracers.Get().(*tracingVM)
	if !reused {
		vm = newTracingVM(program, request.OpenLibs)
	}
	defer p.tracers.Put(vm)
	vm.refused, vm.clock = Answer{}, cmp.Or(request.Clock, time.Now())
	vm.dice.Seed(uint64(vm.clock.Unix()), 0)
	begin()
	trace, returned, err := vm.tracer.Run(LuaValue(vm.LState, object), request.Mode == Details)
	var answer Answer
	if status := plainHealth(returned); status != nil {
		answer = Answer{Status: status.Status, Message: status.Message}
	} else if raised, ok := errors.AsType[*gopherlua.ApiError](err); ok {
		answer = failure(errors.New(raised.Object.String()))
	} else if table, ok := returned.(*gopherlua.LTable); ok {
		answer.Status = health.HealthStatusCode(gopherlua.LVAsString(table.RawGetString("status")))
		answer.Failed = table.RawGetString("message").Type() != gopherlua.LTString &&
			table.RawGetString("message") != gopherlua.LNil
	}
	answer.Trace = trace
	return cmp.Or(vm.refused, answer), nil
}
