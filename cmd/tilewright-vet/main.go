// Command tilewright-vet reports Go statements that mislead inside a traced loop or branch:
// leaving it early, and assigning to a variable from outside it.
//
// Build makes the same check when the source is on disk. This one needs no run, so it suits
// editors, CI, and programs that are shipped without their source:
//
//	tilewright-vet ./...
//	go vet -vettool=$(which tilewright-vet) ./...
package main

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/tilewright/tilewright/internal/bodycheck"
)

const dslPath = "github.com/tilewright/tilewright/dsl"

var analyzer = &analysis.Analyzer{
	Name: "tilewright",
	Doc:  "report Go statements that would happen once, while tracing, though they look as if they happened on the device",
	Run:  run,
}

func main() { singlechecker.Main(analyzer) }

func run(pass *analysis.Pass) (any, error) {
	reported := map[token.Pos]bool{} // a statement in nested bodies is found by each of them
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			for _, body := range tracedBodies(pass.TypesInfo, file, node) {
				for _, finding := range bodycheck.Check(file, body) {
					if !reported[finding.Pos] {
						reported[finding.Pos] = true
						pass.Report(analysis.Diagnostic{Pos: finding.Pos, Category: string(finding.Rule), Message: finding.Message + ": " + finding.Fix})
					}
				}
			}
		}
	}
	return nil, nil
}

func tracedBodies(info *types.Info, file *ast.File, node ast.Node) (bodies []ast.Node) {
	switch n := node.(type) {
	case *ast.RangeStmt:
		if t := types.TypeString(types.Unalias(info.TypeOf(n.X)), nil); t == "iter.Seq["+dslPath+".Int]" || t == "iter.Seq["+dslPath+".Index]" {
			bodies = append(bodies, n)
		}
	case *ast.CallExpr:
		callee := typeutil.StaticCallee(info, n)
		if callee == nil || callee.Pkg() == nil || callee.Pkg().Path() != dslPath || !bodycheck.TakesBodies(n) {
			return nil
		}
		for _, argument := range n.Args {
			if function := bodycheck.LocalFunction(file, argument); function != nil {
				bodies = append(bodies, function)
			}
		}
	}
	return bodies
}
