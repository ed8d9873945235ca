package upgrade

import (
	"slices"
	"strings"

	gopherlua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"argohealth/e2e/internal/base/input"
)

// mergesNilsWrongly reports whether gopher-lua v1.1.1 changes a script's meaning. It merges a LOADNIL into one just
// before it, whenever the first and last registers of that one add up to its own first.
func mergesNilsWrongly(script string) bool {
	if input.HasTooManyTokens(script) {
		return false
	}
	chunk, err := parse.Parse(strings.NewReader(script), "")
	if err != nil {
		return false
	}
	function, err := gopherlua.Compile(chunk, "")
	return err == nil && hasHarmfulMerge(function)
}

// instruction is one of gopher-lua's, whose own accessors are not exported.
type instruction uint32

func (i instruction) opcode() int { return int(i >> 26) }
func (i instruction) a() int      { return int(i>>18) & 0xff }
func (i instruction) b() int      { return int(i & 0x1ff) }
func (i instruction) jump() int   { return int(i&0x3ffff) - 0x3ffff>>1 }

func hasHarmfulMerge(function *gopherlua.FunctionProto) bool {
	jumpedTo := map[int]bool{}
	for at, code := range function.Code {
		if i := instruction(code); i.opcode() == gopherlua.OP_JMP {
			jumpedTo[at+1+i.jump()] = true
		}
	}
	for at := 1; at < len(function.Code); at++ {
		first, second := instruction(function.Code[at-1]), instruction(function.Code[at])
		merged := first.opcode() == gopherlua.OP_LOADNIL && second.opcode() == gopherlua.OP_LOADNIL &&
			first.a()+first.b() == second.a()
		if merged && (jumpedTo[at] || second.a() > first.b()+1) {
			return true
		}
	}
	return slices.ContainsFunc(function.FunctionPrototypes, hasHarmfulMerge)
}
