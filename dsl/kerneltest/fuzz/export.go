package fuzz

import (
	"fmt"
	"go/format"
	"hash/crc32"
	"reflect"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
	"github.com/tilewright/tilewright/internal/irtext"
	"github.com/tilewright/tilewright/ir"
)

// Name is an identifier for a case, which follows from its recipe.
func Name(c *gen.Case) string {
	return fmt.Sprintf("%s_%08x", lo.SnakeCase(c.Family), crc32.ChecksumIEEE([]byte(c.Recipe)))
}

// Name is an identifier for a finding that has a case.
func (f *Finding) Name() string {
	return fmt.Sprintf("%s_%s_%08x", lo.SnakeCase(string(f.Kind)), lo.SnakeCase(f.Case.Family), crc32.ChecksumIEEE([]byte(f.symptom+f.Case.Recipe)))
}

// GoTest is the source of a Go test, in a package of this name, that fails as long as the finding's case does.
// The case must not be nil. A comment shows its program.
func (j Judge) GoTest(f *Finding, packageName string) ([]byte, error) {
	j = j.only(f)
	j.Timeout = 0
	if j.Mutants > 0 {
		j.Mutants = allMutants
	}
	if j.TTMLIROpt != "" {
		j.TTMLIROpt = "$TTMLIR_OPT"
	}
	var fields []string
	for field, value := range reflect.ValueOf(j).Fields() {
		if !value.IsZero() {
			fields = append(fields, fmt.Sprintf("%s: %#v", field.Name, value))
		}
	}
	about := fmt.Sprintf("%s:\n\n%s", f.Kind, indented(f.Detail, "\t"))
	if module, err := f.Case.Program.Module(); err == nil {
		about += "\n\nThe program:\n\n" + indented(irtext.WithoutPositions(module.String()), "\t")
	}
	return format.Source(fmt.Appendf(nil, goTest, packageName, indented(about, "// "), lo.PascalCase(f.Name()), f.Case.Recipe, strings.Join(fields, ", ")))
}

const allMutants = 10000

const goTest = `package %s

import (
	"testing"

	"github.com/tilewright/tilewright/dsl/kerneltest"
	"github.com/tilewright/tilewright/dsl/kerneltest/fuzz"
)

%s
func Test%s(t *testing.T) {
	kerneltest.Replay(t, %q, fuzz.Judge{%s})
}
`

func indented(text, prefix string) string {
	return prefix + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+prefix)
}

// Lit is a case as a test for tt-mlir's lit suite. It checks that ttmlir-opt reads the lowered kernels and
// prints their ops back in order, and that it converts all of them to EmitC.
func Lit(c *gen.Case) (string, error) {
	program, err := c.Program.Build()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "// Made by Tilewright from the recipe: %s\n", c.Recipe)
	text.WriteString("// RUN: ttmlir-opt %s | FileCheck %s\n")
	text.WriteString("// RUN: ttmlir-opt " + convertToEmitC + " %s | FileCheck %s --check-prefix=EMITC --implicit-check-not=' ttkernel.{{[a-z_.0-9]+}}('\n\n")
	for op := range program.Module().Walk() {
		switch {
		case op.Def == fn.Func:
			fmt.Fprintf(&text, "// CHECK-LABEL: @%s(\n// EMITC-LABEL: @%[1]s(\n", fn.Name(op))
		case strings.HasPrefix(op.Def.Name, "ttkernel.") && op.Def.Effect == ir.Writes:
			fmt.Fprintf(&text, "// CHECK: %s\n", op.Def.Name)
		}
	}
	return text.String() + "\n" + irtext.WithoutPositions(program.MLIR()), nil
}
