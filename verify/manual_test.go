package verify_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
)

const (
	manual    = "../docs/rules.md"
	generated = "<!-- The rest is written by TestManualIsFresh, from the examples that the tests run. -->\n"
)

// What varies with the machine, or with code other than the example's, is left out of the messages.
var (
	folders    = regexp.MustCompile(`\S*/(\w+\.go)`)
	otherLines = regexp.MustCompile(`((?:kernels\.go|saved\.mlir):)[\d:]*\d`)
)

// TestManualIsFresh rewrites the page instead, if TILEWRIGHT_UPDATE is set.
func TestManualIsFresh(t *testing.T) {
	old, err := os.ReadFile(manual)
	require.NoError(t, err)
	introduction, _, found := strings.Cut(string(old), generated)
	require.True(t, found)

	page := introduction + generated
	for _, rule := range diag.Rules() {
		var function reflect.Value
		var faults diag.List
		if describe, ok := examples[rule]; ok {
			function, faults = reflect.ValueOf(describe), findings(build(dsl.Wormhole, describe, false))
		} else {
			function, faults = reflect.ValueOf(otherExamples[rule]), findings(nil, otherExamples[rule](false))
		}
		file, prose, body := sourceOf(t, function)
		message := otherLines.ReplaceAllString(folders.ReplaceAllString(faults[0].Error(), "$1"), "${1}N")
		page += fmt.Sprintf("\n### %s\n\n%s\n<!-- from: verify/%s -->\n```go\n%s\n```\n\n```\n%s\n```\n", rule, prose, file, body, message)
	}
	if os.Getenv("TILEWRIGHT_UPDATE") != "" {
		require.NoError(t, os.WriteFile(manual, []byte(page), 0o644))
		return
	}
	require.Equal(t, page, string(old), "run with TILEWRIGHT_UPDATE=1")
}

// sourceOf gives a function's file, comment and body.
func sourceOf(t *testing.T, function reflect.Value) (file, comment, body string) {
	path, _ := runtime.FuncForPC(function.Pointer()).FileLine(function.Pointer())
	file = filepath.Base(path)
	source, err := os.ReadFile(file)
	require.NoError(t, err)
	parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ParseComments)
	require.NoError(t, err)
	found, _ := lo.Find(parsed.Decls, func(decl ast.Decl) bool {
		f, ok := decl.(*ast.FuncDecl)
		return ok && strings.HasSuffix(runtime.FuncForPC(function.Pointer()).Name(), "."+f.Name.Name)
	})
	declared := found.(*ast.FuncDecl)
	body = string(source[declared.Body.Lbrace : declared.Body.Rbrace-1])
	return file, declared.Doc.Text(), strings.TrimSpace(strings.ReplaceAll(body, "\n\t", "\n"))
}
