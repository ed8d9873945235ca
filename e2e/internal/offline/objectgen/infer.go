package objectgen

import (
	"maps"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Usage is what some scripts show, without being run, of the object that they read and the names that they use.
type Usage struct {
	// Globals has the lines on which each name is read that no script defines.
	Globals map[string][]int
	// Tested holds those of them that a script tests before it relies on them.
	Tested map[string]bool
	// CallsMethods is set by a call such as text:lower().
	CallsMethods bool

	object   *shape
	literals map[string]bool
}

// Infer reads scripts for one kind. Values that can meet get one type, whatever the order of the statements.
func Infer(scripts ...string) Usage {
	usage := Usage{Globals: map[string][]int{}, Tested: map[string]bool{}, object: &shape{},
		literals: map[string]bool{}}
	for _, script := range scripts {
		chunk, _ := parse.Parse(strings.NewReader(script), "") // one that does not compile shows nothing
		in := &inference{
			Usage: &usage, function: &shape{}, scopes: []map[string]*shape{{"obj": usage.object}},
			assigned: map[string]bool{"obj": true},
		}
		in.block(chunk)
		maps.DeleteFunc(usage.Globals, func(name string, _ []int) bool { return in.assigned[name] })
	}
	return usage
}

// Reads reports whether a script reads the field at a path of keys.
func (u Usage) Reads(keys ...string) bool {
	at := u.object
	for _, key := range keys {
		if at = at.root().fields[key]; at == nil {
			return false
		}
	}
	return true
}

// Spells reports whether a value is one of the scripts' string constants.
func (u Usage) Spells(value any) bool {
	text, isText := value.(string)
	return isText && u.literals[text]
}

type inference struct {
	*Usage
	// scopes begins with the globals.
	scopes   []map[string]*shape
	assigned map[string]bool
	function *shape
}

func (in *inference) scoped(do func()) {
	in.scopes = append(in.scopes, map[string]*shape{})
	do()
	in.scopes = in.scopes[:len(in.scopes)-1]
}

func (in *inference) declare(name string, value *shape) { in.scopes[len(in.scopes)-1][name] = value }

func (in *inference) variable(name string) (value *shape, isGlobal bool) {
	for depth, scope := range slices.Backward(in.scopes) {
		if scope[name] != nil {
			return scope[name], depth == 0
		}
	}
	in.scopes[0][name] = &shape{}
	return in.scopes[0][name], true
}

func (in *inference) block(statements []ast.Stmt) {
	in.scoped(func() {
		for _, s := range statements {
			in.statement(s)
		}
	})
}

func (in *inference) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		for i, value := range in.values(s.Rhs, len(s.Lhs)) {
			merge(in.target(s.Lhs[i]), value)
		}
	case *ast.LocalAssignStmt:
		self := &shape{}
		if len(s.Exprs) == 1 {
			if _, isFunction := s.Exprs[0].(*ast.FunctionExpr); isFunction { // it may call itself
				in.declare(s.Names[0], self)
			}
		}
		for i, value := range in.values(s.Exprs, len(s.Names)) {
			if in.declare(s.Names[i], value); i == 0 {
				merge(value, self)
			}
		}
	case *ast.FuncCallStmt:
		in.expr(s.Expr)
	case *ast.DoBlockStmt:
		in.block(s.Stmts)
	case *ast.WhileStmt:
		in.condition(s.Condition)
		in.block(s.Stmts)
	case *ast.RepeatStmt:
		in.block(append(slices.Clip(s.Stmts), &ast.IfStmt{Condition: s.Condition}))
	case *ast.IfStmt:
		in.condition(s.Condition)
		in.block(s.Then)
		in.block(s.Else)
	case *ast.NumberForStmt:
		in.expr(s.Init).note(isNumber)
		in.expr(s.Limit).note(isNumber)
		in.scoped(func() { in.declare(s.Name, &shape{scalar: isNumber}); in.block(s.Stmts) })
	case *ast.GenericForStmt:
		iterator := in.expr(s.Exprs[0])
		in.scoped(func() {
			for i, name := range s.Names {
				in.declare(name, iterator.result(i))
			}
			in.block(s.Stmts)
		})
	case *ast.FuncDefStmt:
		if function := in.expr(s.Func); s.Name.Func != nil {
			merge(in.target(s.Name.Func), function)
		}
	case *ast.ReturnStmt:
		for i, value := range in.values(s.Exprs, len(s.Exprs)) {
			merge(in.function.result(i), value)
		}
	}
}

func (in *inference) target(e ast.Expr) *shape {
	if name, isName := e.(*ast.IdentExpr); isName {
		value, isGlobal := in.variable(name.Value)
		in.assigned[name.Value] = in.assigned[name.Value] || isGlobal
		return value
	}
	return in.expr(e)
}

// values returns count values. A call that comes last gives all that remain.
func (in *inference) values(exprs []ast.Expr, count int) (values []*shape) {
	for i, e := range exprs {
		call, isCall := e.(*ast.FuncCallExpr)
		if !isCall || i < len(exprs)-1 {
			values = append(values, in.expr(e))
			continue
		}
		for function := in.call(call); len(values) < count; {
			values = append(values, function.result(len(values)-i))
		}
	}
	for len(values) < count {
		values = append(values, &shape{})
	}
	return values[:count]
}

// condition reads an expression of which only the truth matters, so that the sides of an `or` stay apart.
func (in *inference) condition(e ast.Expr) {
	if logical, isLogical := e.(*ast.LogicalOpExpr); isLogical {
		in.condition(logical.Lhs)
		in.condition(logical.Rhs)
		return
	}
	in.test(e).note(testedForTruth)
}

func (in *inference) test(e ast.Expr) *shape {
	if name, isName := e.(*ast.IdentExpr); isName {
		in.Tested[name.Value] = true
	}
	return in.expr(e)
}

func (in *inference) expr(e ast.Expr) *shape {
	switch e := e.(type) {
	case *ast.StringExpr:
		in.literals[e.Value] = true
		return &shape{scalar: isText}
	case *ast.NumberExpr:
		return &shape{scalar: isNumber}
	case *ast.TrueExpr, *ast.FalseExpr:
		return &shape{scalar: isBool}
	case *ast.IdentExpr:
		value, isGlobal := in.variable(e.Value)
		if isGlobal {
			in.Globals[e.Value] = append(in.Globals[e.Value], e.Line())
		}
		return value
	case *ast.AttrGetExpr:
		return in.index(in.expr(e.Object), e.Key)
	case *ast.TableExpr:
		table := &shape{isTable: true}
		for _, field := range e.Fields {
			merge(in.index(table, field.Key), in.expr(field.Value))
		}
		return table
	case *ast.FunctionExpr:
		return in.body(e)
	case *ast.FuncCallExpr:
		return in.call(e).result(0)
	case *ast.LogicalOpExpr:
		if e.Operator == "or" {
			return merge(in.test(e.Lhs), in.expr(e.Rhs))
		}
		in.condition(e.Lhs)
		return in.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		in.compare(e)
		return &shape{scalar: testedForTruth}
	case *ast.StringConcatOpExpr:
		in.expr(e.Lhs).note(joinedAsText)
		in.expr(e.Rhs).note(joinedAsText)
		return &shape{scalar: isText}
	case *ast.ArithmeticOpExpr:
		in.expr(e.Lhs).note(ordered)
		in.expr(e.Rhs).note(ordered)
		return &shape{scalar: isNumber}
	case *ast.UnaryMinusOpExpr:
		return in.expr(e.Expr).note(isNumber)
	case *ast.UnaryLenOpExpr:
		in.expr(e.Expr).note(measured)
		return &shape{scalar: isNumber}
	case *ast.UnaryNotOpExpr:
		in.condition(e.Expr)
	}
	return &shape{}
}

// index takes a nil key for an item of a list.
func (in *inference) index(table *shape, key ast.Expr) *shape {
	switch key := key.(type) {
	case *ast.StringExpr:
		in.literals[key.Value] = true
		return table.field(key.Value)
	case *ast.NumberExpr, nil:
		return table.listItem()
	}
	merge(table.key(), in.expr(key))
	return table.item()
}

func (in *inference) compare(e *ast.RelationalOpExpr) {
	call, isCall := e.Lhs.(*ast.FuncCallExpr)
	if name, isText := e.Rhs.(*ast.StringExpr); isText && isCall && nameOf(call.Func) == "type" && len(call.Args) == 1 {
		tested := in.test(call.Args[0])
		tested.note(map[string]evidence{"string": joinedAsText, "number": ordered, "table": measured}[name.Value])
		return
	}
	if both := merge(in.test(e.Lhs), in.test(e.Rhs)); e.Operator != "==" && e.Operator != "~=" {
		both.note(ordered)
	}
}

func (in *inference) body(e *ast.FunctionExpr) *shape {
	function, outer := &shape{}, in.function
	in.function = function
	in.scoped(func() {
		in.declare("self", &shape{})
		for i, name := range e.ParList.Names {
			in.declare(name, function.param(i))
		}
		in.block(e.Stmts)
	})
	in.function = outer
	return function
}
