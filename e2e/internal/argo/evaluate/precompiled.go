package evaluate

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	gopherlua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// precompiled is the fast path for many objects. Most of what Argo spends on one goes into compiling the
// script again. This compiles once, and still gives each object a new VM, set up as Argo's is. It answers
// only when the script returns a plain status and message; in every other case it asks Argo.
type precompiled struct {
	overrides argolua.ResourceHealthOverrides
	scripts   sync.Map // text to *gopherlua.FunctionProto, nil if it does not compile
}

func (p *precompiled) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	script, openLibs, err := argolua.VM{ResourceOverrides: p.overrides}.GetHealthScript(obj)
	if err != nil || script == "" {
		return nil, err
	}
	if compiled := p.compile(script); compiled != nil {
		if status := plainHealth(run(compiled, openLibs, obj)); status != nil {
			return status, nil
		}
	}
	return argolua.VM{UseOpenLibs: openLibs}.ExecuteHealthLua(obj, script)
}

func (p *precompiled) compile(script string) *gopherlua.FunctionProto {
	if known, ok := p.scripts.Load(script); ok {
		return known.(*gopherlua.FunctionProto)
	}
	const chunkName = "<string>" // as in Argo: a script can read it in an error that it catches
	var compiled *gopherlua.FunctionProto
	if chunk, err := parse.Parse(strings.NewReader(script), chunkName); err == nil {
		compiled, _ = gopherlua.Compile(chunk, chunkName) // Argo will report the error
	}
	p.scripts.Store(script, compiled)
	return compiled
}

// run returns the script's last value, or nil if it fails.
func run(script *gopherlua.FunctionProto, openLibs bool, obj *unstructured.Unstructured) gopherlua.LValue {
	vm := NewVM(openLibs)
	defer vm.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	vm.SetContext(ctx)
	vm.SetGlobal("obj", LuaValue(vm, obj.Object))
	vm.Push(vm.NewFunctionFromProto(script))
	if vm.PCall(0, gopherlua.MultRet, nil) != nil {
		return gopherlua.LNil
	}
	return vm.Get(-1)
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

// LuaValue copies a part of an unstructured object into a VM.
func LuaValue(vm *gopherlua.LState, value any) gopherlua.LValue {
	switch value := value.(type) {
	case map[string]any:
		table := vm.CreateTable(0, len(value))
		for key, child := range value {
			table.RawSetString(key, LuaValue(vm, child))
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
