// Package gen writes the files that follow from the dialect tables.
package gen

import (
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Constructors is the source of builder's typed constructors, one for each ttkernel row without a region.
func Constructors() ([]byte, error) {
	var source strings.Builder
	source.WriteString(`// Code generated from the ttkernel table by internal/gen. DO NOT EDIT.

package builder

import (
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)
`)
	rows := lo.KeyBy(ttkernel.Dialect.Ops, GoName)
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		if rows[name].Regions == 0 {
			constructor(&source, name, rows[name])
		}
	}
	return format.Source([]byte(source.String()))
}

// constructor takes the operands but for the NoC, the attributes that are required, and the result's type if it can vary.
func constructor(source *strings.Builder, name string, def *ir.OpDef) {
	var params, operands []string
	var variadic, results, attrs string
	for _, operand := range def.Operands {
		switch param := paramName(operand.Name); {
		case operand.Name == "noc":
			operands = append(operands, "b.noc()")
		case operand.Arity == ir.Variadic:
			variadic = param
		default:
			params, operands = append(params, param+" *ir.Value"), append(operands, param)
		}
	}
	for _, attr := range def.Attrs {
		if !attr.Optional && attr.Default == nil {
			params = append(params, paramName(attr.Name)+" ir.Attr")
			attrs += fmt.Sprintf("op.Attrs.Set(%q, %s)\n", attr.Name, paramName(attr.Name))
		}
	}
	returns, suffix := "*ir.Op", ""
	if len(def.Results) > 0 {
		returns, suffix, results = "*ir.Value", ".Result()", ", ttkernel."+name+".Results[0].Types.Only"
		if def.Results[0].Types.Only == nil {
			params, results = append(params, "result ir.Type"), ", result"
		}
	}
	list := "[]*ir.Value{" + strings.Join(operands, ", ") + "}"
	if variadic != "" {
		params, list = append(params, variadic+" ...*ir.Value"), "append("+list+", "+variadic+"...)"
	}
	op := fmt.Sprintf("b.Op(ttkernel.%s, %s%s)", name, list, results)
	if attrs != "" {
		attrs, op = "op := "+op+"\n"+attrs, "op"
	}
	fmt.Fprintf(source, "\n// %s appends %v.\nfunc (b *Builder) %[1]s(%[3]s) %s {\n%sreturn %s%s\n}\n",
		name, def, strings.Join(params, ", "), returns, attrs, op, suffix)
}

var initialisms = lo.KeyBy([]string{
	"CB", "NoC", "L1", "ID", "HW", "SFPU", "SFPI", "WH", "MM", "DW", "SRAM", "U32", "SrcA", "SrcB", "TopK", "TrID", "DPrint", "DMA",
}, strings.ToLower)

// GoName is the name of a row's variable in package ttkernel, and of its constructor.
func GoName(def *ir.OpDef) string {
	mnemonic := strings.TrimPrefix(def.Mnemonic(), "tw::")
	if short, ok := strings.CutPrefix(mnemonic, "experimental."); ok {
		taken := lo.ContainsBy(ttkernel.Dialect.Ops, func(other *ir.OpDef) bool { return other.Mnemonic() == short })
		mnemonic = lo.Ternary(taken, mnemonic, short)
	}
	return strings.Join(lo.Map(words(mnemonic), exported), "")
}

func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' })
}

func exported(word string, _ int) string {
	return lo.CoalesceOrEmpty(initialisms[word], strings.ToUpper(word[:1])+word[1:])
}

func paramName(name string) string {
	parts := words(name)
	param := parts[0] + strings.Join(lo.Map(parts[1:], exported), "")
	if token.IsKeyword(param) || param == "b" || param == "op" {
		return param + "Value"
	}
	return param
}
