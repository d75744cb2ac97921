package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

const (
	namespace   = "tw::sfpu"
	headerStart = `#pragma once
// Code generated from package sfpu by internal/gen/sfpu. DO NOT EDIT.
#include "tilewright/sfpu.h"

namespace ` + namespace + " {"
)

// cppFunction is the C++ that an op calls.
type cppFunction struct {
	*sfpu.Routine
	op      *ir.Op
	doc     string
	scalars []sfpu.Scalar
}

// headers is the text of each header that the rows name, by its path in an include.
func headers() map[string]string {
	texts := map[string]string{}
	for _, f := range cppFunctions() {
		header := f.op.Def.Header
		texts[header] = cmp.Or(texts[header], headerStart) + "\n" + f.text()
	}
	return lo.MapValues(texts, func(text, _ string) string { return text + "}  // namespace " + namespace + "\n" })
}

func cppFunctions() (functions []cppFunction) {
	for _, f := range sfpu.Functions {
		if f.Accuracy != sfpu.Coarse {
			functions = append(functions, cppFunction{f.Routine, f.NewOp(diag.Pos{}, true, make([]*ir.Value, f.Inputs), nil, make([]*ir.Value, len(f.Scalars))...), f.Doc, f.Scalars})
		}
	}
	byFormats := func(a, b sfpu.Cast) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) }
	for _, cast := range slices.SortedFunc(maps.Keys(sfpu.Casts), byFormats) {
		op := ir.NewOp(ttkernel.TypecastTile, diag.Pos{}, nil)
		op.Attrs.Set("in_dtype", ttcore.DataType(cast.From))
		op.Attrs.Set("out_dtype", ttcore.DataType(cast.To))
		functions = append(functions, cppFunction{sfpu.Casts[cast], op, fmt.Sprint("x as ", cast.To), nil})
	}
	return functions
}

func (f cppFunction) name() string {
	call := f.op.Def.Cpp
	if f.op.Def.CppFor != nil {
		call = f.op.Def.CppFor(f.op)
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(string(call), namespace+"::"), "(")
	return name
}

func (f cppFunction) text() string {
	var parameters, arguments, lines []string
	out := "out_slot"
	for _, operand := range f.op.Def.Operands {
		switch operand.Role {
		case ir.SlotOut:
			parameters = append(parameters, "uint32_t "+out)
		case ir.SlotIn, ir.SlotInOut:
			tile := "xyz"[len(arguments):][:1]
			parameters, arguments = append(parameters, "uint32_t "+tile+"_slot"), append(arguments, tile)
			lines = append(lines, fmt.Sprintf("V %s = load_%s(%[1]s_slot);", tile, access(f.Reads)))
			out = lo.Ternary(operand.Role == ir.SlotInOut, tile+"_slot", out)
		}
	}
	for _, scalar := range f.scalars {
		parameters = append(parameters, lo.Ternary(f.Reads == sfpu.Floats, "Float ", "uint32_t ")+scalar.Name)
		arguments = append(arguments, scalar.Name)
	}
	code := func(wide bool) []string {
		steps, result := f.Program(wide).Cpp(arguments)
		return append(steps, fmt.Sprintf("store_%s(%s, %s);", access(f.Writes), out, result))
	}
	if wide, narrow := code(true), code(false); slices.Equal(wide, narrow) {
		lines = append(lines, wide...)
	} else {
		lines = slices.Concat(lines, []string{"if constexpr (wide) {"}, indented(wide), []string{"} else {"}, indented(narrow), []string{"}"})
	}
	return fmt.Sprintf("// %s\nTW_FUNCTION %s(%s) { TW_EACH_VECTOR(\n%s\n) }\n",
		f.doc, f.name(), strings.Join(parameters, ", "), strings.Join(indented(lines), "\n"))
}

func access(kind sfpu.Kind) string { return lo.Ternary(kind == sfpu.Floats, "float", "int") }

func indented(lines []string) []string {
	return lo.Map(lines, func(line string, _ int) string { return "    " + line })
}
