package fn

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/ir"
)

func printFunc(p *ir.Printer, op *ir.Op) {
	if visibility := op.TextAttr("sym_visibility"); visibility != "" {
		p.Text(" " + visibility)
	}
	p.Text(" " + ir.Symbol(Name(op)).String())
	printParameters(p, op.Body().Args, op.Attr(argAttrs), p.Args)
	if signature, _ := op.Attr("function_type").(ir.FunctionType); len(signature.Results) > 0 {
		p.Text(" -> ")
		results := lo.Map(signature.Results, func(t ir.Type, _ int) *ir.Value { return &ir.Value{Type: t} })
		printParameters(p, results, op.Attr(resultAttrs), p.Types)
	}
	p.Attrs(" attributes ", op, "sym_name", "function_type", "sym_visibility", argAttrs, resultAttrs)
	p.Region(op.Body(), false)
}

// printParameters writes arguments or results in parentheses, each with its attributes.
func printParameters(p *ir.Printer, values []*ir.Value, attrs ir.Attr, write func([]*ir.Value)) {
	dicts, _ := attrs.(ir.Array)
	p.Text("(")
	for i := range values {
		if i > 0 {
			p.Text(", ")
		}
		write(values[i : i+1])
		if i < len(dicts) && hasEntries(dicts[i]) {
			p.Text(" " + dicts[i].String())
		}
	}
	p.Text(")")
}

func hasEntries(attr ir.Attr) bool {
	dict, _ := attr.(ir.Dict)
	return len(dict) > 0
}

func parseFunc(p *ir.Parser, op *ir.Op) {
	if i := slices.IndexFunc(visibilityNames, p.Accept); i >= 0 {
		op.Attrs.Set("sym_visibility", ir.String(visibilityNames[i]))
	}
	op.Attrs.Set("sym_name", ir.String(p.Symbol()))
	var signature ir.FunctionType
	signature.Inputs = parseParameters(p, op, argAttrs, func() ir.Type { return p.TypedArgument().Type })
	switch {
	case !p.Accept("->"):
	case p.Sees("("):
		signature.Results = parseParameters(p, op, resultAttrs, p.Type)
	default:
		signature.Results = []ir.Type{p.Type()}
	}
	op.Attrs.Set("function_type", signature)
	p.KeywordAttrs(op)
	p.Region(op)
}

func parseParameters(p *ir.Parser, op *ir.Op, attrsName string, read func() ir.Type) (types []ir.Type) {
	var dicts ir.Array
	p.Expect("(")
	p.List(")", func() {
		types, dicts = append(types, read()), append(dicts, ir.Dict{})
		if p.Sees("{") {
			dicts[len(dicts)-1] = p.Attr()
		}
		p.SkipLocation()
	})
	if slices.ContainsFunc(dicts, hasEntries) {
		op.Attrs.Set(attrsName, dicts)
	}
	return types
}

// PrintHandOver prints a terminator that hands on its operands.
func PrintHandOver(p *ir.Printer, op *ir.Op) {
	p.Attrs(" ", op)
	if len(op.Operands) > 0 {
		p.Text(" ")
		p.Values(op.Operands)
		p.Text(" : ")
		p.Types(op.Operands)
	}
}

// ParseHandOver reads what PrintHandOver writes.
func ParseHandOver(p *ir.Parser, op *ir.Op) {
	p.Attrs(op)
	if values := p.Operands(); len(values) > 0 {
		p.Expect(":")
		p.TypesOf(values)
		op.Operands = append(op.Operands, values...)
	}
}
