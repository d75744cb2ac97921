package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/gen"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

// callers maps a name, such as ttkernel.CBPushBack or builder.Each, to the functions that mention it.
// It is read from syntax alone, so the methods of one package that share a name count as one.
type callers map[string][]caller

type caller struct{ key, shown string }

func callersInDSL() (callers, error) {
	found := callers{}
	for _, pkg := range []string{"dsl", "builder", "lowering"} {
		paths, _ := filepath.Glob(root + pkg + "/*.go") // the pattern is sound
		for _, path := range lo.Reject(paths, func(path string, _ int) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			for _, decl := range file.Decls {
				if function, ok := decl.(*ast.FuncDecl); ok {
					found.add(pkg, function)
				}
			}
		}
	}
	return found, nil
}

func (c callers) add(pkg string, function *ast.FuncDecl) {
	from := caller{key: pkg + "." + function.Name.Name}
	switch {
	case pkg == "lowering":
		from.shown = byBuild
	case pkg == "dsl" && function.Name.IsExported() && function.Recv != nil:
		from.shown = "`" + strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*") + "." + function.Name.Name + "`"
	}
	for node := range ast.Preorder(function.Body) {
		name, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		callee := name.Sel.Name
		switch receiver := types.ExprString(name.X); {
		case receiver == "ttkernel":
			callee = "ttkernel." + callee
		case pkg == "builder" || receiver == "b" || strings.HasSuffix(receiver, ".b"):
			callee = "builder." + callee
		case !name.Sel.IsExported():
			callee = pkg + "." + callee
		}
		c[callee] = append(c[callee], from)
	}
}

const byBuild = "added by `Build`"

// fromGo names the calls of the DSL that are nearest to an op.
func fromGo(def *ir.OpDef, c callers) string {
	if i := slices.IndexFunc(sfpu.Functions, func(f *sfpu.Function) bool { return f.Row == def }); i >= 0 {
		return "`DST." + sfpu.Functions[i].Name + "`"
	}
	if slices.ContainsFunc(ttkernel.Dialect.Ops, func(user *ir.OpDef) bool { return user.Init == def || user.Uninit == def }) {
		return byBuild
	}
	fallback := "package builder"
	for keys, depth := []string{"ttkernel." + gen.GoName(def)}, 0; depth < 6; depth++ {
		reached := lo.FlatMap(keys, func(key string, _ int) []caller { return c[key] })
		shown := lo.Compact(lo.Uniq(lo.Map(reached, func(from caller, _ int) string { return from.shown })))
		if methods := lo.Without(shown, byBuild); len(methods) > 0 {
			return strings.Join(methods[:min(len(methods), 3)], ", ")
		}
		// The passes only look at most of the ops that they mention. They make the inits.
		if len(shown) > 0 && (def.Unit != ir.NoUnit || depth > 0 || def.Variant.Value != nil || strings.Contains(def.Name, "reconfig")) {
			fallback = byBuild
		}
		keys = lo.Uniq(lo.Map(reached, func(from caller, _ int) string { return from.key }))
	}
	return fallback
}
