// Package bodycheck finds Go statements that mislead inside a traced loop or branch. Such a body runs
// once, while tracing, so leaving it early or assigning to a variable from outside does not happen on the device.
//
// It needs only syntax, so the tracer and the vet tool share it.
package bodycheck

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tilewright/tilewright/diag"
)

// Finding is a misleading statement.
type Finding struct {
	Pos          token.Pos
	Rule         diag.Rule
	Message, Fix string
}

// Check examines a traced body: a range statement or a function literal of the file.
func Check(file *ast.File, body ast.Node) []Finding {
	c := checker{file: file, followed: map[*ast.FuncLit]bool{}, body: body}
	c.assignments(body)
	c.exits(body)
	return c.findings
}

type checker struct {
	file     *ast.File
	body     ast.Node
	followed map[*ast.FuncLit]bool
	findings []Finding
}

// assignments looks through some code, and through the local functions that it calls.
func (c *checker) assignments(code ast.Node) {
	ast.Inspect(code, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			if n.Tok != token.DEFINE {
				c.assigned(code, n.Lhs...)
			}
		case *ast.IncDecStmt:
			c.assigned(code, n.X)
		case *ast.RangeStmt:
			if n.Tok == token.ASSIGN {
				c.assigned(code, n.Key, n.Value)
			}
		case *ast.CallExpr:
			if c.changesFirstArgument(n) {
				c.assigned(code, n.Args[0])
			}
			if callee := LocalFunction(c.file, n.Fun); callee != nil && !within(c.body, callee.Pos()) && !c.followed[callee] {
				c.followed[callee] = true
				c.assignments(callee)
			}
		}
		return true
	})
}

func (c *checker) assigned(code ast.Node, targets ...ast.Expr) {
	for _, target := range targets {
		name := rootOf(target)
		if name == nil || name.Name == "_" {
			continue
		}
		if declared, _ := declarationOf(c.file, name); declared == nil || !within(code, declared.Pos()) {
			c.findings = append(c.findings, Finding{
				target.Pos(), diag.OuterAssignment,
				"the Go variable " + name.Name + " is from outside this traced loop or branch, so it would be assigned once, while tracing",
				"use kernel.Var for a variable on the device, or declare it inside",
			})
		}
	}
}

func (c *checker) changesFirstArgument(call *ast.CallExpr) bool {
	name, ok := call.Fun.(*ast.Ident)
	if !ok || len(call.Args) == 0 || !slices.Contains([]string{"clear", "copy", "delete"}, name.Name) {
		return false
	}
	shadow, _ := declarationOf(c.file, name)
	return shadow == nil
}

// LocalFunction is the function literal that an expression is, or that the variable it names was declared with, or nil.
func LocalFunction(file *ast.File, value ast.Expr) *ast.FuncLit {
	if name, ok := value.(*ast.Ident); ok {
		_, value = declarationOf(file, name)
	}
	function, _ := value.(*ast.FuncLit)
	return function
}

// rootOf is the variable that an assignment to the expression changes, or goes through.
func rootOf(target ast.Expr) *ast.Ident {
	switch e := target.(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return rootOf(e.X)
	case *ast.IndexExpr:
		return rootOf(e.X)
	case *ast.SliceExpr:
		return rootOf(e.X)
	case *ast.StarExpr:
		return rootOf(e.X)
	case *ast.ParenExpr:
		return rootOf(e.X)
	}
	return nil
}

// exits finds the statements that leave the body. A function with a result, such as a While's test, must return.
func (c *checker) exits(body ast.Node) {
	if function, ok := body.(*ast.FuncLit); ok && function.Type.Results != nil {
		return
	}
	labels := map[string]bool{}
	ast.Inspect(body, func(node ast.Node) bool {
		if labeled, ok := node.(*ast.LabeledStmt); ok {
			labels[labeled.Label.Name] = true
		}
		return true
	})
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncLit:
			return n == body
		case *ast.ReturnStmt:
			c.exit(n, "return")
		case *ast.DeferStmt:
			if _, inLoop := body.(*ast.RangeStmt); inLoop {
				c.findings = append(c.findings, Finding{
					n.Pos(), diag.EarlyExit,
					"defer would run once, after this traced loop, and not for each pass",
					"make the call at the end of the body, or use CB.Produce and CB.Consume",
				})
			}
		case *ast.BranchStmt:
			leaves := n.Label != nil && !labels[n.Label.Name] && (n.Tok != token.CONTINUE || !c.labelsBody(n.Label.Name))
			if leaves || n.Label == nil && n.Tok == token.BREAK && !breakable(stack[1:]) {
				c.exit(n, n.Tok.String())
			}
		}
		return true
	})
}

func (c *checker) labelsBody(label string) (found bool) {
	for node := range ast.Preorder(c.file) {
		labeled, ok := node.(*ast.LabeledStmt)
		found = found || ok && labeled.Stmt == c.body && labeled.Label.Name == label
	}
	return found
}

func breakable(stack []ast.Node) bool {
	for _, node := range stack {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			return true
		}
	}
	return false
}

func (c *checker) exit(statement ast.Node, keyword string) {
	c.findings = append(c.findings, Finding{
		statement.Pos(), diag.EarlyExit,
		keyword + " would leave this traced loop or branch while tracing, not on the device",
		"put what follows in kernel.If, or use kernel.While",
	})
}

func within(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }
