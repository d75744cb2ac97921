package bodycheck

import (
	"go/ast"
	"go/parser"
	"go/token"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/tilewright/tilewright/diag"
)

// What is found in a program's own source never changes while it runs, so each file and body is read once.
var (
	files  sync.Map // by path: func() source
	bodies sync.Map // by entry point: diag.List
)

type source struct {
	positions *token.FileSet
	file      *ast.File // nil if it is not on disk
}

// At checks the traced body whose code starts at the program counter. It finds nothing if the source is not on disk.
func At(entry uintptr) diag.List {
	faults, ok := bodies.Load(entry)
	if !ok {
		faults, _ = bodies.LoadOrStore(entry, check(runtime.FuncForPC(entry), entry))
	}
	return faults.(diag.List)
}

func check(function *runtime.Func, entry uintptr) (faults diag.List) {
	path, line := function.FileLine(entry)
	read, _ := files.LoadOrStore(path, sync.OnceValue(func() source { return parse(path) }))
	src := read.(func() source)()
	if src.file == nil {
		return nil
	}
	// The compiler names the body of a loop over a function ...-rangeN.
	name := function.Name()
	isLoop := strings.Contains(name[strings.LastIndex(name, ".")+1:], "-range")
	for _, body := range src.bodiesOn(line, isLoop) {
		for _, finding := range Check(src.file, body) {
			pos := diag.At(diag.Place{File: path, Line: src.positions.Position(finding.Pos).Line})
			faults.Addf(finding.Rule, pos, "%s", finding.Message).WithFix("%s", finding.Fix)
		}
	}
	return faults
}

func parse(path string) source {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
	if err != nil {
		return source{}
	}
	return source{positions, file}
}

// bodiesOn finds the loops or function literals that start on a line. Of several literals,
// it keeps those passed straight to If, IfElse or While: the others are not traced bodies.
func (s source) bodiesOn(line int, loops bool) []ast.Node {
	var all, passed []ast.Node
	ast.PreorderStack(s.file, nil, func(node ast.Node, stack []ast.Node) bool {
		first, last := s.positions.Position(node.Pos()).Line, s.positions.Position(node.End()).Line
		_, isLoop := node.(*ast.RangeStmt)
		_, isFunction := node.(*ast.FuncLit)
		if first == line && (loops && isLoop || !loops && isFunction) {
			all = append(all, node)
			if call, ok := stack[len(stack)-1].(*ast.CallExpr); ok && TakesBodies(call) {
				passed = append(passed, node)
			}
		}
		return first <= line && line <= last
	})
	if len(all) > 1 && !loops {
		return passed
	}
	return all
}

// TakesBodies reports whether the call is of a method named like those whose functions are traced bodies.
func TakesBodies(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	return ok && slices.Contains([]string{"If", "IfElse", "While"}, method.Sel.Name)
}
