package scf

import (
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/ir"
)

func parseFor(p *ir.Parser, op *ir.Op) {
	counter := p.Argument()
	for _, word := range boundWords {
		p.Expect(word)
		op.Operands = append(op.Operands, p.Operand())
	}
	if p.Accept("iter_args") {
		parseBindings(p, op)
	}
	parseResults(p, op)
	if counter.Type = ir.Index; p.Accept(":") {
		counter.Type = p.TypeOf(op.Operands[:ForBounds]...)
	}
	parseRegion(p, op)
	p.Attrs(op)
}

func parseIf(p *ir.Parser, op *ir.Op) {
	op.Operands = []*ir.Value{p.Operand()}
	parseResults(p, op)
	parseRegion(p, op)
	if p.Accept("else") {
		parseRegion(p, op)
	} else {
		op.Regions = append(op.Regions, &ir.Block{})
	}
	p.Attrs(op)
}

func parseWhile(p *ir.Parser, op *ir.Op) {
	if p.Sees("(") {
		parseBindings(p, op)
	}
	p.Signature(op)
	p.Region(op)
	p.Expect("do")
	p.Region(op)
	p.KeywordAttrs(op)
}

func parseCondition(p *ir.Parser, op *ir.Op) {
	p.Expect("(")
	op.Operands = []*ir.Value{p.Operand()}
	p.Expect(")")
	fn.ParseHandOver(p, op)
}

// parseRegion adds the yield that may be left out.
func parseRegion(p *ir.Parser, op *ir.Op) {
	if block := p.Region(op); block.Last() == nil || !block.Last().Def.Terminator {
		block.Ops = append(block.Ops, ir.NewOp(Yield, op.Pos, nil))
	}
}

func parseBindings(p *ir.Parser, op *ir.Op) {
	p.Expect("(")
	p.List(")", func() {
		arg := p.Argument()
		p.Expect("=")
		initial := p.Operand()
		arg.Type, op.Operands = initial.Type, append(op.Operands, initial)
	})
}

func parseResults(p *ir.Parser, op *ir.Op) {
	if p.Accept("->") {
		p.Results(op)
	}
}
