package main

import (
	"fmt"
	"go/format"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/internal/sfpu"
)

// expressions is the source of dsl.Tile's method for each function. Lowering picks the integer and scalar forms.
func expressions() ([]byte, error) {
	forms := []*sfpu.Function{sfpu.Named("Fill"), sfpu.Named("CopySlot")}
	for _, f := range sfpu.Functions {
		forms = append(forms, f.ScalarForm(), lo.Ternary(f.Kind == sfpu.Floats, f.IntegerForm(), nil))
	}
	var source strings.Builder
	source.WriteString("// Code generated from the table of SFPU functions by internal/gen/sfpu. DO NOT EDIT.\n\npackage dsl\n")
	for _, f := range lo.Without(sfpu.Functions, forms...) {
		rest := slices.Concat([]string{"x", "y", "z"}[1:f.Inputs], lo.Map(f.Scalars, func(s sfpu.Scalar, _ int) string { return s.Name }))
		params := strings.Join(rest, ", ") + lo.Ternary(len(rest) > 0, " TileOperand", "")
		fmt.Fprintf(&source, "\n// %s is %s.%s\n", f.Name, f.Doc, lo.Ternary(f.Kind.IsInteger(), " It works on integers.", ""))
		fmt.Fprintf(&source, "func (x Tile) %s(%s) Tile { return x.apply(%[1]q, %[3]s) }\n", f.Name, params, strings.Join(rest, ", "))
	}
	return format.Source([]byte(source.String()))
}
