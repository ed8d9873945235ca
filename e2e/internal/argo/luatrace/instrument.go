package luatrace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// No script can spell these two names, so neither hides one of its own.
const (
	hookName    = "(hook)"
	contextName = "(context)"
)

type siteKind int

// Each kind of site is a call of the hook. All but statement, enter and index return their arguments as they are.
const (
	statement siteKind = iota
	enter              // returns the context of a function's body: a hash of the calls that led there
	call               // around the arguments
	answer             // around what is returned
	setStatus          // around the table whose status is assigned
	index              // stands for table[key]
	branch             // around a value whose truth decides
	fallback           // around `a or b`; the site before it is the branch on a
	operand            // around an operand; the operator's own site takes it from the stack
	compare
	compute
	length
)

type site struct {
	kind siteKind
	line int
	// number is a statement's index in Lines, or how many operands an operator has.
	number int
	// literal is set for an operand or a key that is written out in the script.
	literal bool
	// direct is set for an operand that is no variable, so that its value was produced just now.
	direct bool
	orders bool
}

// Program is a script that is ready to be traced. It is safe for concurrent use.
type Program struct {
	// Lines has the line of each statement, and of each right side of an `and`: the things that can go unreached.
	Lines []int

	proto    *lua.FunctionProto
	sites    []site
	literals map[lua.LValue]bool
}

// Instrument compiles a script with a call of the tracer's hook around everything of interest.
func Instrument(script string) (*Program, error) {
	chunk, err := parse.Parse(strings.NewReader(script), "<string>")
	if err != nil {
		return nil, err
	}
	r := &rewriter{Program: &Program{literals: map[lua.LValue]bool{}}}
	main := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: chunk}
	r.function(main, true)
	r.proto, err = lua.Compile([]ast.Stmt{
		&ast.LocalAssignStmt{Names: []string{hookName, contextName}, Exprs: []ast.Expr{&ast.Comma3Expr{}}},
		&ast.ReturnStmt{Exprs: []ast.Expr{&ast.FuncCallExpr{Func: main}}},
	}, "<string>")
	return r.Program, err
}

// Coverage counts the lines that hold a statement, and returns those that were not reached. A line is reached only if
// all that is on it was, so that `if rare then return wrong end` cannot hide.
func (p *Program) Coverage(reached map[int]bool) (total int, unreached []int) {
	for i, line := range p.Lines {
		if !reached[i] {
			unreached = append(unreached, line)
		}
	}
	distinct := func(lines []int) []int { return slices.Compact(slices.Sorted(slices.Values(lines))) }
	return len(distinct(p.Lines)), distinct(unreached)
}

type rewriter struct {
	*Program
	// returns holds the sites of the return statements in the function that is being rewritten.
	returns []int
}

func (r *rewriter) hook(s site, args ...ast.Expr) *ast.FuncCallExpr {
	r.sites = append(r.sites, s)
	number := &ast.NumberExpr{Value: strconv.Itoa(len(r.sites) - 1)}
	hook := &ast.FuncCallExpr{
		Func: &ast.IdentExpr{
			Value: hookName,
		},
		Args: append([]ast.Expr{&ast.IdentExpr{Value: contextName}, number}, args...),
	}
	hook.SetLine(s.line)
	return hook
}

// wrap is hook for one value, of which a call would otherwise give any number.
func (r *rewriter) wrap(s site, value ast.Expr) ast.Expr {
	s.line = value.Line()
	hook := r.hook(s, value)
	hook.AdjustRet = true
	return hook
}

func (r *rewriter) reach(line int, args ...ast.Expr) *ast.FuncCallExpr {
	r.Lines = append(r.Lines, line)
	return r.hook(site{kind: statement, line: line, number: len(r.Lines) - 1}, args...)
}

func (r *rewriter) function(f *ast.FunctionExpr, isMain bool) {
	outer := r.returns
	r.returns = nil
	context := &ast.LocalAssignStmt{Names: []string{contextName}, Exprs: []ast.Expr{r.hook(site{kind: enter})}}
	f.Stmts = append([]ast.Stmt{context}, r.block(f.Stmts)...)
	// A function with one return only builds the answer. Its caller has chosen it.
	if len(r.returns) == 1 && !isMain {
		r.sites[r.returns[0]].kind = call
	}
	r.returns = outer
}

func (r *rewriter) block(statements []ast.Stmt) (rewritten []ast.Stmt) {
	for _, s := range statements {
		if _, isLabel := s.(*ast.LabelStmt); !isLabel {
			rewritten = append(rewritten, &ast.FuncCallStmt{Expr: r.reach(s.Line())})
		}
		r.statement(s)
		switch typed := s.(type) {
		case *ast.AssignStmt:
			s = throughLocals(s, &typed.Rhs, len(typed.Lhs))
		case *ast.GenericForStmt:
			s = throughLocals(s, &typed.Exprs, 3)
		}
		rewritten = append(rewritten, s)
	}
	return rewritten
}

// throughLocals has a statement take its values from new locals. gopher-lua gives a call the wrong register when its
// result goes straight to a function's last parameter or is called as a loop's iterator, and the hooks add such calls.
func throughLocals(s ast.Stmt, exprs *[]ast.Expr, count int) ast.Stmt {
	values := &ast.LocalAssignStmt{Exprs: *exprs}
	*exprs = nil
	for i := range count {
		name := fmt.Sprintf("(value %d)", i)
		values.Names, *exprs = append(values.Names, name), append(*exprs, &ast.IdentExpr{Value: name})
	}
	return &ast.DoBlockStmt{Stmts: []ast.Stmt{values, s}}
}

func (r *rewriter) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			if field, ok := target.(*ast.AttrGetExpr); ok {
				key, named := field.Key.(*ast.StringExpr)
				if field.Object, field.Key = r.expr(field.Object), r.expr(field.Key); named && key.Value == "status" {
					field.Object = r.wrap(site{kind: setStatus}, field.Object)
				}
			}
		}
		r.exprs(s.Rhs)
	case *ast.LocalAssignStmt:
		r.exprs(s.Exprs)
	case *ast.FuncCallStmt:
		s.Expr = r.expr(s.Expr)
	case *ast.DoBlockStmt:
		s.Stmts = r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition, s.Stmts = r.condition(s.Condition), r.block(s.Stmts)
	case *ast.RepeatStmt:
		s.Condition, s.Stmts = r.condition(s.Condition), r.block(s.Stmts)
	case *ast.IfStmt:
		s.Condition, s.Then, s.Else = r.condition(s.Condition), r.block(s.Then), r.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step, s.Stmts = r.expr(s.Init), r.expr(s.Limit), r.expr(s.Step), r.block(s.Stmts)
	case *ast.GenericForStmt:
		s.Exprs, s.Stmts = r.exprs(s.Exprs), r.block(s.Stmts)
	case *ast.FuncDefStmt:
		r.function(s.Func, false)
	case *ast.ReturnStmt:
		s.Exprs = []ast.Expr{r.hook(site{kind: answer, line: s.Line()}, r.exprs(s.Exprs)...)}
		r.returns = append(r.returns, len(r.sites)-1)
	}
}

func (r *rewriter) exprs(list []ast.Expr) []ast.Expr {
	for i, e := range list {
		list[i] = r.expr(e)
	}
	return list
}

func (r *rewriter) condition(e ast.Expr) ast.Expr { return r.around(branch, e) }

func (r *rewriter) around(kind siteKind, e ast.Expr) ast.Expr {
	_, isVariable := e.(*ast.IdentExpr)
	return r.wrap(site{kind: kind, literal: isLiteral(e), direct: !isVariable}, r.expr(e))
}

func isLiteral(e ast.Expr) bool {
	if negative, ok := e.(*ast.UnaryMinusOpExpr); ok {
		e = negative.Expr
	}
	_, literal := e.(ast.ConstExpr)
	return literal
}

func (r *rewriter) expr(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.StringExpr:
		r.literals[lua.LString(e.Value)] = true
	case *ast.NumberExpr:
		r.literals[lua.LVAsNumber(lua.LString(e.Value))] = true
	case *ast.FunctionExpr:
		r.function(e, false)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			field.Key, field.Value = r.expr(field.Key), r.expr(field.Value)
		}
	case *ast.AttrGetExpr:
		hook := r.hook(site{kind: index, line: e.Line(), literal: isLiteral(e.Key)}, r.expr(e.Object), r.expr(e.Key))
		hook.AdjustRet = true
		return hook
	case *ast.FuncCallExpr:
		e.Func, e.Receiver = r.expr(e.Func), r.expr(e.Receiver)
		e.Args = []ast.Expr{r.hook(site{kind: call, line: e.Line()}, r.exprs(e.Args)...)}
	case *ast.LogicalOpExpr:
		return r.logical(e)
	case *ast.RelationalOpExpr:
		literal := isLiteral(e.Lhs) || isLiteral(e.Rhs)
		e.Lhs, e.Rhs = r.around(operand, e.Lhs), r.around(operand, e.Rhs)
		return r.wrap(site{kind: compare, literal: literal, orders: e.Operator != "==" && e.Operator != "~="}, e)
	case *ast.StringConcatOpExpr:
		e.Lhs, e.Rhs = r.around(operand, e.Lhs), r.around(operand, e.Rhs)
		return r.wrap(site{kind: compute, number: 2}, e)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.around(operand, e.Lhs), r.around(operand, e.Rhs)
		return r.wrap(site{kind: compute, number: 2}, e)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.around(operand, e.Expr)
		return r.wrap(site{kind: compute, number: 1}, e)
	case *ast.UnaryLenOpExpr:
		e.Expr = r.around(operand, e.Expr)
		return r.wrap(site{kind: length, number: 1}, e)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expr(e.Expr)
	}
	return e
}

func (r *rewriter) logical(e *ast.LogicalOpExpr) ast.Expr {
	line := e.Rhs.Line()
	e.Rhs = r.expr(e.Rhs)
	if e.Operator == "and" {
		// `a and b or c` is Lua's conditional expression, so b is a branch that can go unreached. A default is not.
		reached := r.reach(line, e.Rhs)
		reached.AdjustRet = true
		e.Lhs, e.Rhs = r.condition(e.Lhs), reached
		return e
	}
	e.Lhs = r.condition(e.Lhs)
	return r.wrap(site{kind: fallback}, e)
}
