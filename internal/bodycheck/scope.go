package bodycheck

import (
	"go/ast"
	"go/token"
)

// declarationOf finds the local declaration that a use of a name refers to, and the value it was given there, if any.
// It is nil for a name at package level.
func declarationOf(file *ast.File, use *ast.Ident) (declared *ast.Ident, value ast.Expr) {
	// Declarations are met outermost first and in order, so the last match is the one in scope.
	declare := func(names []ast.Expr, values []ast.Expr) {
		for i, name := range names {
			if ident, ok := name.(*ast.Ident); ok && ident.Name == use.Name {
				declared, value = ident, nil
				if len(values) == len(names) {
					value = values[i]
				}
			}
		}
	}
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		encloses, ended := within(node, use.Pos()), node.End() <= use.Pos()
		switch n := node.(type) {
		case *ast.AssignStmt:
			if ended && n.Tok == token.DEFINE {
				declare(n.Lhs, n.Rhs)
			}
		case *ast.ValueSpec:
			if ended && len(stack) > 2 {
				declare(expressions(n.Names), n.Values)
			}
		case *ast.RangeStmt:
			if n.Tok == token.DEFINE && within(n.Body, use.Pos()) {
				declare([]ast.Expr{n.Key, n.Value}, nil)
			}
		case *ast.Field:
			declare(expressions(n.Names), nil)
		case *ast.DeclStmt, *ast.GenDecl, *ast.FieldList, *ast.LabeledStmt:
			return encloses || ended
		case *ast.FuncType:
			_, ofLiteral := stack[len(stack)-1].(*ast.FuncLit)
			_, ofDeclaration := stack[len(stack)-1].(*ast.FuncDecl)
			return ofLiteral || ofDeclaration
		}
		return encloses
	})
	return declared, value
}

func expressions(names []*ast.Ident) []ast.Expr {
	list := make([]ast.Expr, len(names))
	for i, name := range names {
		list[i] = name
	}
	return list
}
