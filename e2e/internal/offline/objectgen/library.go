package objectgen

import (
	"regexp"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// nameOf spells out a function such as table.insert.
func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.StringExpr:
		return e.Value
	case *ast.AttrGetExpr:
		return nameOf(e.Object) + "." + nameOf(e.Key)
	}
	return ""
}

var formatVerb = regexp.MustCompile(`%[-+ #0-9.]*[a-zA-Z]`)

// call returns the shape of the function that is called. Each call of the library gets one of its own, so that the
// arguments of different calls stay apart.
func (in *inference) call(e *ast.FuncCallExpr) *shape {
	name, exprs, function := nameOf(e.Func), e.Args, &shape{}
	if e.Func == nil {
		name, exprs, in.CallsMethods = "string."+e.Method, append([]ast.Expr{e.Receiver}, e.Args...), true
	} else {
		function = in.expr(e.Func)
	}
	args := in.values(exprs, max(len(exprs), 2))
	returning := func(results ...*shape) *shape { return &shape{results: results} }
	library, _, _ := strings.Cut(name, ".")
	switch {
	case name == "ipairs":
		return returning(returning(&shape{scalar: isNumber}, args[0].listItem()))
	case name == "pairs":
		return returning(returning(args[0].key(), args[0].item()))
	case name == "next":
		return returning(args[0].key(), args[0].item())
	case name == "table.insert":
		merge(args[0].listItem(), args[len(args)-1])
	case name == "table.sort":
		merge(merge(args[0].listItem(), args[1].param(0)), args[1].param(1))
	case name == "table.concat":
		args[0].listItem().note(joinedAsText)
	case library == "table":
		args[0].listItem()
	case name == "tonumber":
		args[0].note(ordered)
		return returning(&shape{scalar: isNumber})
	case library == "math":
		return returning(merge(args[0], args[1]).note(isNumber))
	case name == "string.format" && len(exprs) > 0:
		for i, verb := range formatVerb.FindAllString(nameOf(exprs[0]), len(args)-1) {
			if args[i+1].note(joinedAsText); !strings.HasSuffix(verb, "s") {
				args[i+1].note(isNumber)
			}
		}
	case library == "string":
		args[0].note(searchedAsText)
		args[1].note(joinedAsText)
	case name == "pcall":
		in.Tested["pcall"] = true
		return returning(&shape{}, apply(args[0], args[1:]).result(0))
	case name != "tostring" && name != "type" && name != "print" && name != "error" && library != "os":
		return apply(function, args)
	}
	return &shape{}
}

func apply(function *shape, args []*shape) *shape {
	for i, arg := range args {
		merge(function.param(i), arg)
	}
	return function
}
