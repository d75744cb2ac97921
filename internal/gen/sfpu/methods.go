package main

import (
	"fmt"
	"go/format"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/internal/sfpu"
)

// methods is the source of dsl.DST's method for each function.
func methods() ([]byte, error) {
	var source strings.Builder
	source.WriteString("// Code generated from the table of SFPU functions by internal/gen/sfpu. DO NOT EDIT.\n\npackage dsl\n")
	for _, f := range sfpu.Functions {
		slots := []string{"x", "y", "z"}[:f.Inputs]
		if !f.InPlace {
			slots = append(slots, "out")
		}
		scalars := lo.Map(f.Scalars, func(s sfpu.Scalar, _ int) string { return s.Name })
		params := strings.Join(slots, ", ") + " Integer"
		if len(scalars) > 0 {
			params += ", " + strings.Join(scalars, ", ") + lo.Ternary(f.Kind.IsInteger(), " Integer", " Number")
		}
		fmt.Fprintf(&source, "\n// %s sets slot %s to %s.%s\n", f.Name, slots[len(slots)-1], f.Doc, lo.Ternary(f.Kind.IsInteger(), " It works on integers.", ""))
		fmt.Fprintf(&source, "func (d *DST) %s(%s) *DST { return d.elementwise(%[1]q, %[3]s) }\n", f.Name, params, strings.Join(slices.Concat(slots, scalars), ", "))
	}
	return format.Source([]byte(source.String()))
}
