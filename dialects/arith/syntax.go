package arith

import "github.com/tilewright/tilewright/ir"

func printConstant(p *ir.Printer, op *ir.Op) {
	p.Attrs(" ", op, "value")
	p.Text(" " + op.Attr("value").String())
}

func printOneType(p *ir.Printer, op *ir.Op) {
	p.Text(" ")
	p.Values(op.Operands)
	p.Attrs(" ", op, "predicate")
	p.Text(" : " + op.Operands[len(op.Operands)-1].Type.String())
}

func printCompare(p *ir.Printer, op *ir.Op) {
	p.Text(" " + Predicates[PredicateOf(op)] + ",")
	printOneType(p, op)
}

func printCast(p *ir.Printer, op *ir.Op) {
	printOneType(p, op)
	p.Text(" to " + op.Result().Type.String())
}
