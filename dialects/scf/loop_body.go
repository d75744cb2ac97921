package scf

import "github.com/tilewright/tilewright/ir"

// PrintLoopBody writes the values that a counted loop of another dialect carries, and its region, as For has them.
func PrintLoopBody(p *ir.Printer, op *ir.Op, carried []*ir.Value) {
	printBindings(p, " iter_args(", op.Body().Args[1:], carried)
	printResults(p, op)
	printRegion(p, op, op.Body())
}

// ParseLoopBody reads what PrintLoopBody writes. The carried values go after the op's other operands.
func ParseLoopBody(p *ir.Parser, op *ir.Op, yield *ir.OpDef) {
	if p.Accept("iter_args") {
		parseBindings(p, op)
	}
	parseResults(p, op)
	if block := p.Region(op); block.Last() == nil || !block.Last().Def.Terminator {
		block.Ops = append(block.Ops, ir.NewOp(yield, op.Pos, nil))
	}
}
