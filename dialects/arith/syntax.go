package arith

import (
	"slices"
	"strings"

	"github.com/tilewright/tilewright/ir"
)

// overflowFlags promises that an op does not wrap. It is kept and not relied on.
const overflowFlags = "overflowFlags"

func overflowAttrs(name string) []ir.AttrDef {
	if !slices.Contains([]string{"addi", "subi", "muli", "shli", "trunci"}, name) {
		return nil
	}
	flags := ir.AttrSet{Name: "#arith.overflow", Contains: func(a ir.Attr) bool { return strings.HasPrefix(a.String(), "#arith.overflow<") }}
	return []ir.AttrDef{{Name: overflowFlags, Values: flags, Optional: true}}
}

func printConstant(p *ir.Printer, op *ir.Op) {
	p.Attrs(" ", op, "value")
	p.Text(" " + op.Attr("value").String())
}

func parseConstant(p *ir.Parser, op *ir.Op) {
	p.Attrs(op)
	value := p.Attr()
	if typeOf(value) == nil {
		p.Failf("the constant before this is not a number")
	}
	op.Attrs.Set("value", value)
	p.Result(op, typeOf(value))
}

func printOneType(p *ir.Printer, op *ir.Op) {
	p.Text(" ")
	p.Values(op.Operands)
	if flags := op.Attr(overflowFlags); flags != nil && op.TextAttr(overflowFlags) != "none" {
		p.Text(" " + strings.TrimPrefix(flags.String(), "#arith."))
	}
	p.Attrs(" ", op, "predicate", overflowFlags)
	p.Text(" : " + op.Operands[len(op.Operands)-1].Type.String())
}

// parseOneType reads operands, and the type of all from the given one on.
func parseOneType(p *ir.Parser, op *ir.Op, first int) ir.Type {
	op.Operands = p.Operands()
	if p.Accept("overflow") {
		op.Attrs.Set(overflowFlags, ir.Verbatim("#arith.overflow"+p.Parameters()))
	}
	p.Attrs(op)
	p.Expect(":")
	return p.TypeOf(op.Operands[min(first, len(op.Operands)):]...)
}

func parseBinary(p *ir.Parser, op *ir.Op) { p.Result(op, parseOneType(p, op, 0)) }

func parseSelect(p *ir.Parser, op *ir.Op) { p.Result(op, parseOneType(p, op, 1)) }

func printCompare(p *ir.Printer, op *ir.Op) {
	p.Text(" " + Predicates[PredicateOf(op)] + ",")
	printOneType(p, op)
}

func parseCompare(p *ir.Parser, op *ir.Op) {
	predicate := slices.IndexFunc(Predicates[:], p.Accept)
	if predicate < 0 {
		p.Failf("expected a predicate: %s", strings.Join(Predicates[:], ", "))
	}
	op.Attrs.Set("predicate", Predicate(predicate).Attr())
	p.Expect(",")
	parseOneType(p, op, 0)
	p.Result(op, ir.I1)
}

func printCast(p *ir.Printer, op *ir.Op) {
	printOneType(p, op)
	p.Text(" to " + op.Result().Type.String())
}

func parseCast(p *ir.Parser, op *ir.Op) {
	parseOneType(p, op, 0)
	p.Expect("to")
	p.Result(op, p.Type())
}
