package luavm

import (
	"cmp"
	_ "embed" // for go:embed
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	gopherlua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// confinement is a Lua function that takes files, processes and the environment away from a script, and silences print.
// Argo's VM grants all of them, but here the script is somebody else's and the machine is the user's. Given a clock,
// it also has the script read that one.
//
//go:embed confine.lua
var confinement string

var compiledConfinement = sync.OnceValues(func() (*gopherlua.FunctionProto, error) {
	return compile("return " + confinement)
})

func compile(script string) (*gopherlua.FunctionProto, error) {
	const chunkName = "<string>" // as in Argo: a script can read it in an error that it catches
	chunk, err := parse.Parse(strings.NewReader(script), chunkName)
	if err != nil {
		return nil, err
	}
	return gopherlua.Compile(chunk, chunkName)
}

// confinedVM is a VM that remembers what its script was refused, which pcall cannot undo.
type confinedVM struct {
	*gopherlua.LState
	refused Answer
}

// confine takes nil for the real clock.
func (vm *confinedVM) confine(now, computed gopherlua.LGFunction) {
	proto, err := compiledConfinement()
	if err != nil {
		panic(err) // the file is ours
	}
	vm.limitRep()
	vm.Push(vm.NewFunctionFromProto(proto))
	vm.Call(0, 1)
	vm.Push(vm.NewFunction(func(state *gopherlua.LState) int {
		vm.refused.Withheld = cmp.Or(vm.refused.Withheld, state.ToString(1))
		state.RaiseError("withheld")
		return 0
	}))
	if now == nil {
		vm.Call(1, 0)
		return
	}
	vm.Push(vm.NewFunction(now))
	vm.Push(vm.NewFunction(computed))
	vm.Call(3, 0)
}

// limitRep refuses the one allocation that takes a single call, on systems whose kernel would grant it.
func (vm *confinedVM) limitRep() {
	library, open := vm.GetGlobal("string").(*gopherlua.LTable)
	if !open {
		return
	}
	rep := library.RawGetString("rep").(*gopherlua.LFunction)
	original := rep.GFunction
	rep.GFunction = func(state *gopherlua.LState) int {
		if float64(len(state.ToString(1)))*float64(state.ToNumber(2)) > MemoryLimit {
			vm.refused = breached(TooGreedy)
			state.RaiseError("not enough memory")
		}
		return original(state)
	}
}

// confined is the script for Argo's own VM. What precedes it is one line, so that errors keep their line numbers.
func confined(script string, clock time.Time) string {
	args := "(error); "
	if !clock.IsZero() {
		args = fmt.Sprintf("(error, function() return %d end, function(value) return value end); ", clock.Unix())
	}
	return strings.ReplaceAll(confinement, "\n", " ") + args + script
}

// NewVM returns a Lua VM with the globals that Argo CD gives a health check, all but obj.
func NewVM(openLibs bool) *gopherlua.LState {
	// The stacks grow to Argo's sizes, instead of starting there.
	vm := gopherlua.NewState(gopherlua.Options{
		SkipOpenLibs: !openLibs, RegistrySize: 256, RegistryMaxSize: gopherlua.RegistrySize, MinimizeStackMemory: true,
	})
	for _, open := range []gopherlua.LGFunction{
		gopherlua.OpenPackage, gopherlua.OpenBase, gopherlua.OpenTable, argolua.OpenSafeOs,
	} {
		vm.Push(vm.NewFunction(open))
		vm.Call(0, 0)
	}
	vm.PreloadModule(gopherlua.OsLibName, argolua.SafeOsLoader)
	vm.SetGlobal("actionParams", vm.NewTable())
	return vm
}

var globals = sync.OnceValue(func() map[bool]map[string]bool {
	names := map[bool]map[string]bool{false: {}, true: {}}
	for openLibs := range names {
		vm := NewVM(openLibs)
		vm.G.Global.ForEach(func(name, _ gopherlua.LValue) { names[openLibs][name.String()] = true })
		vm.Close()
	}
	return names
})

// Defines reports whether Argo CD gives a script this global, obj aside.
func Defines(name string, openLibs bool) bool { return globals()[openLibs][name] }

// LuaValue copies a part of an unstructured object into a VM.
func LuaValue(vm *gopherlua.LState, value any) gopherlua.LValue {
	switch value := value.(type) {
	case map[string]any:
		table := vm.CreateTable(0, len(value))
		// pairs follows the order of insertion. Argo's is random; one order makes a search repeatable.
		for _, key := range slices.Sorted(maps.Keys(value)) {
			table.RawSetString(key, LuaValue(vm, value[key]))
		}
		return table
	case []any:
		table := vm.CreateTable(len(value), 0)
		for _, child := range value {
			table.Append(LuaValue(vm, child))
		}
		return table
	case string:
		return gopherlua.LString(value)
	case int64:
		return gopherlua.LNumber(value)
	case float64:
		return gopherlua.LNumber(value)
	case bool:
		return gopherlua.LBool(value)
	}
	return gopherlua.LNil
}

var validStatuses = []health.HealthStatusCode{
	health.HealthStatusHealthy, health.HealthStatusProgressing, health.HealthStatusDegraded,
	health.HealthStatusSuspended, health.HealthStatusMissing, health.HealthStatusUnknown,
}

// plainHealth returns nil for anything that Argo's trip through JSON could change or refuse.
func plainHealth(returned gopherlua.LValue) *health.HealthStatus {
	table, plain := returned.(*gopherlua.LTable)
	if !plain {
		return nil
	}
	var status health.HealthStatus
	table.ForEach(func(key, value gopherlua.LValue) {
		text, isText := value.(gopherlua.LString)
		switch {
		case isText && key == gopherlua.LString("status"):
			status.Status = health.HealthStatusCode(text)
		case isText && key == gopherlua.LString("message") && utf8.ValidString(string(text)):
			status.Message = string(text)
		default:
			plain = false
		}
	})
	if !plain || !slices.Contains(validStatuses, status.Status) {
		return nil
	}
	return &status
}
