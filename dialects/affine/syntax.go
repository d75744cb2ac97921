package affine

import (
	"regexp"
	"strconv"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/ir"
)

func printApplied(p *ir.Printer, a Applied) {
	p.Text(a.Map.String() + "(")
	p.Values(a.Operands[:a.Map.Dims])
	p.Text(")")
	if a.Map.Symbols > 0 {
		p.Text("[")
		p.Values(a.Operands[a.Map.Dims:])
		p.Text("]")
	}
}

func parseApplied(p *ir.Parser, attr ir.Attr) Applied {
	m, ok := attr.(ir.AffineMap)
	if !ok {
		p.Failf("an affine map must come before this")
	}
	p.Expect("(")
	values := p.Operands()
	p.Expect(")")
	dims := len(values)
	if p.Accept("[") {
		values = append(values[:dims:dims], p.Operands()...)
		p.Expect("]")
	}
	if dims != m.Dims || len(values)-dims != m.Symbols {
		p.Failf("the map before this needs %d dimensions and %d symbols", m.Dims, m.Symbols)
	}
	return Applied{m, values}
}

func printApply(p *ir.Printer, op *ir.Op) {
	p.Text(" ")
	printApplied(p, AppliedOf(op))
	p.Attrs(" ", op, mapAttr)
}

func parseApply(p *ir.Parser, op *ir.Op) {
	parseApplied(p, p.Attr()).Put(op)
	p.Attrs(op)
	p.Result(op, ir.Index)
}

// printBound uses the short forms for a number and for one symbol.
func printBound(p *ir.Printer, a Applied, ofSeveral string) {
	switch first := a.Map.Results[0]; {
	case len(a.Map.Results) > 1:
		p.Text(ofSeveral + " ")
		printApplied(p, a)
	case first.Kind == ir.AffineConst && len(a.Operands) == 0:
		p.Text(first.String())
	case first.Kind == ir.AffineSymbol && len(a.Operands) == 1:
		p.Value(a.Operands[0])
	default:
		printApplied(p, a)
	}
}

func parseBound(p *ir.Parser, ofSeveral string) Applied {
	if p.Accept(ofSeveral); p.Sees("%") {
		return Symbol(p.Operand())
	}
	attr := p.Attr()
	if n, ok := attr.(ir.Int); ok {
		return Constant(int(n.Value))
	}
	return parseApplied(p, attr)
}

func printFor(p *ir.Printer, op *ir.Op) {
	loop, body := LoopOf(op), op.Body()
	p.Text(" ")
	p.Value(body.Args[0])
	p.Text(" = ")
	printBound(p, loop.Lower, "max")
	p.Text(" to ")
	printBound(p, loop.Upper, "min")
	if loop.Step != 1 {
		p.Text(" step " + strconv.Itoa(loop.Step))
	}
	scf.PrintLoopBody(p, op, loop.Carried)
	p.Attrs(" ", op, lowerAttr, upperAttr, stepAttr)
}

func parseFor(p *ir.Parser, op *ir.Op) {
	p.Argument().Type = ir.Index
	p.Expect("=")
	loop := Loop{Lower: parseBound(p, "max"), Step: 1}
	p.Expect("to")
	if loop.Upper = parseBound(p, "min"); p.Accept("step") {
		loop.Step = p.Int()
	}
	loop.Put(op)
	scf.ParseLoopBody(p, op, Yield)
	p.Attrs(op)
}

var leaf = regexp.MustCompile(`\b[ds]\d+`)

// printIndices writes the map with its operands in the place of its dimensions and symbols.
func printIndices(p *ir.Printer, a Applied) {
	p.Text("[")
	for i, e := range a.Map.Results {
		p.Text(lo.Ternary(i > 0, ", ", ""))
		text, done := e.String(), 0
		for _, match := range leaf.FindAllStringIndex(text, -1) {
			n, _ := strconv.Atoi(text[match[0]+1 : match[1]])
			p.Text(text[done:match[0]])
			if done = match[1]; text[match[0]] == 'd' {
				p.Value(a.Operand(ir.Dim(n)))
				continue
			}
			p.Text("symbol(")
			p.Value(a.Operand(ir.Sym(n)))
			p.Text(")")
		}
		p.Text(text[done:])
	}
	p.Text("]")
}

func (d *DMA) memRefs(def *ir.OpDef) []*ir.Value {
	return lo.Map(d.accesses(def), func(a *Access, _ int) *ir.Value { return a.MemRef })
}

func printDMA(p *ir.Printer, op *ir.Op) {
	d := DMAOf(op)
	p.Text(" ")
	for _, access := range d.accesses(op.Def) {
		p.Value(access.MemRef)
		printIndices(p, access.Indices)
		p.Text(", ")
	}
	p.Values(d.counts())
	p.Text(" : ")
	p.Types(d.memRefs(op.Def))
}

func parseDMA(p *ir.Parser, op *ir.Op) {
	var d DMA
	for _, access := range d.accesses(op.Def) {
		access.MemRef = p.Operand()
		access.Indices.Map, access.Indices.Operands = p.AffineIndices()
		p.Expect(",")
	}
	d.Count = p.Operand()
	if d.Put(op); p.Accept(",") {
		op.Operands = append(op.Operands, p.Operands()...)
	}
	p.Expect(":")
	p.TypesOf(d.memRefs(op.Def))
}
