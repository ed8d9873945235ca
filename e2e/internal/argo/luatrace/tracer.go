package luatrace

import (
	"hash/crc32"
	"slices"

	"github.com/yuin/gopher-lua"
)

// Tracer runs one Program in one VM, any number of times. It is not safe for concurrent use.
type Tracer struct {
	program *Program
	vm      *lua.LState
	hook    *lua.LFunction

	trace    *Trace
	edges    map[uint64]bool
	operands []sourced
	// caller is the context and site of the call that is being made.
	caller uint64
	// returnedOn and assignedOn hold the lines on which a table was first returned, and last given a status.
	returnedOn, assignedOn map[lua.LValue]int
	// sources is nil unless the run records details.
	sources *sources
}

// NewTracer takes over a VM that has the globals of a health check.
func NewTracer(program *Program, vm *lua.LState) *Tracer {
	t := &Tracer{
		program: program, vm: vm, edges: map[uint64]bool{}, returnedOn: map[lua.LValue]int{},
		assignedOn: map[lua.LValue]int{},
	}
	t.hook = vm.NewFunction(t.onHook)
	t.watchLibraries()
	return t
}

// Run returns the script's last value, or its error. Each run has globals of its own.
func (t *Tracer) Run(object lua.LValue, details bool) (*Trace, lua.LValue, error) {
	t.trace, t.operands, t.sources, t.caller = &Trace{}, t.operands[:0], nil, 0
	clear(t.edges)
	clear(t.returnedOn)
	clear(t.assignedOn)
	if details {
		t.sources = newSources(t.trace, object)
	}
	main := t.vm.NewFunctionFromProto(t.program.proto)
	main.Env = t.vm.CreateTable(0, 48)
	t.vm.G.Global.ForEach(main.Env.RawSet)
	main.Env.RawSetString("_G", main.Env)
	main.Env.RawSetString("obj", object)

	defer t.vm.SetTop(0)
	if err := t.vm.CallByParam(lua.P{Fn: main, NRet: lua.MultRet, Protect: true}, t.hook, lua.LNumber(0)); err != nil {
		return t.trace, lua.LNil, err
	}
	returned := t.vm.Get(-1)
	t.trace.ReturnLine, t.trace.StatusLine = t.returnedOn[returned], t.assignedOn[returned]
	return t.trace, returned, nil
}

// Clock notes that the script has read the time, and got this.
func (t *Tracer) Clock(now lua.LNumber) {
	if t.sources != nil {
		t.trace.ReadsClock = true
		t.sources.produce(now, []Origin{{Aspect: Clock}})
	}
}

const (
	// A context is a float64 in Lua: 48 bits of hash, and above them how many calls the hash covers.
	contextBits  = 48
	contextDepth = 3
	// maxRecorded bounds each list of a trace, whatever loops the script has.
	maxRecorded = 10_000
)

func mix(a, b uint64) uint64 {
	a = (a ^ b) * 0x9e3779b97f4a7c15
	return a ^ a>>29 + b
}

func (t *Tracer) onHook(vm *lua.LState) int {
	context, number := uint64(vm.Get(1).(lua.LNumber)), int(vm.Get(2).(lua.LNumber))
	s, value := &t.program.sites[number], vm.Get(3)
	here := mix(context, uint64(number))
	switch s.kind {
	case statement:
		if t.edge(uint64(number), true) {
			t.trace.Reached = append(t.trace.Reached, s.number)
		}
	case enter:
		vm.Push(lua.LNumber(t.caller))
		return 1
	case call:
		// Recursion would make contexts without end.
		if t.caller = context; context>>contextBits < contextDepth {
			t.caller = (context>>contextBits+1)<<contextBits | here&(1<<contextBits-1)
		}
	case answer:
		// Without a value, what is returned is the nil above the hook's own two arguments.
		if last := vm.Get(max(vm.GetTop(), 3)); last.Type() != lua.LTTable || t.returnedOn[last] == 0 {
			t.returnedOn[last] = s.line
		}
	case setStatus:
		t.assignedOn[value] = s.line
	case index:
		key := vm.Get(4)
		found := vm.GetTable(value, key)
		t.edge(t.withLiteral(here, key, !s.literal && found != lua.LNil), found != lua.LNil)
		for depth, table := range t.searched(value, key) {
			if depth > 0 {
				t.edge(t.withLiteral(mix(here, uint64(depth)), key, true), found != lua.LNil)
			}
			t.sources.index(table, key, found, s.literal)
		}
		vm.Push(found)
		return 1
	case branch:
		t.edge(here, lua.LVAsBool(value))
		t.sources.branch(number, value, s)
	case fallback:
		t.sources.fallback(number-1, value)
	case operand:
		t.operands = append(t.operands, t.sources.of(value, s))
	case compare:
		pair := t.pop(2)
		t.edge(t.withLiteral(here, pair[0].value, !s.literal && pair[0].value == pair[1].value), value == lua.LTrue)
		t.sources.compare(pair[0], pair[1], s.orders)
	case compute:
		t.sources.compute(value, t.pop(s.number)...)
	case length:
		t.sources.length(value, t.pop(1)[0])
	}
	return vm.GetTop() - 2
}

// searched returns what a look-up goes through: the value, and any tables that __index leads to.
func (t *Tracer) searched(value, key lua.LValue) []lua.LValue {
	chain := []lua.LValue{value}
	for table, ok := value.(*lua.LTable); ok && table.RawGet(key) == lua.LNil && len(chain) < contextDepth; {
		if table, ok = t.vm.GetMetaField(table, "__index").(*lua.LTable); ok {
			chain = append(chain, table)
		}
	}
	return chain
}

// pop takes operands from the stack. Coroutines can interleave theirs, which costs only precision.
func (t *Tracer) pop(count int) []sourced {
	if len(t.operands) < count {
		return slices.Repeat([]sourced{{value: lua.LNil}}, count)
	}
	popped := t.operands[len(t.operands)-count:]
	t.operands = t.operands[:len(t.operands)-count]
	return popped
}

// withLiteral tells apart the entries of a list of constants that one loop or one look-up goes through.
func (t *Tracer) withLiteral(decision uint64, value lua.LValue, matched bool) uint64 {
	if matched && t.program.literals[value] {
		return mix(decision, uint64(crc32.ChecksumIEEE([]byte(value.String()))))
	}
	return decision
}

// edge reports whether this run has not taken the edge before.
func (t *Tracer) edge(decision uint64, outcome bool) bool {
	edge := decision << 1
	if outcome {
		edge++
	}
	if t.edges[edge] || len(t.edges) > maxRecorded+len(t.program.sites) {
		return false
	}
	t.edges[edge], t.trace.Edges = true, append(t.trace.Edges, edge)
	return true
}

// watchLibraries has the libraries report their calls. The functions change in place, since some have upvalues.
func (t *Tracer) watchLibraries() {
	watch := func(name string, value lua.LValue) {
		function, ok := value.(*lua.LFunction)
		if !ok || !function.IsG {
			return
		}
		original := function.GFunction
		function.GFunction = func(vm *lua.LState) int {
			if t.sources == nil {
				return original(vm)
			}
			args := stack(vm, vm.GetTop())
			count := original(vm)
			t.sources.library(name, args, stack(vm, count))
			return count
		}
	}
	for _, name := range []string{"tonumber", "tostring", "pairs", "ipairs", "next", "rawget", "unpack"} {
		watch(name, t.vm.GetGlobal(name))
	}
	for _, name := range []string{"string", "math", "table"} {
		if library, ok := t.vm.GetGlobal(name).(*lua.LTable); ok {
			library.ForEach(func(key, value lua.LValue) { watch(key.String(), value) })
		}
	}
}

// Computed notes that a library which the Tracer cannot see has made results from args.
func (t *Tracer) Computed(vm *lua.LState) int {
	if t.sources != nil {
		values := stack(vm, vm.GetTop())
		t.sources.library("", values[1:], values[:1])
	}
	vm.Push(vm.Get(1))
	return 1
}

func stack(vm *lua.LState, count int) []lua.LValue {
	values := make([]lua.LValue, count)
	for i := range values {
		values[i] = vm.Get(i - count)
	}
	return values
}
