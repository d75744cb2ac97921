package scf

import "github.com/tilewright/tilewright/ir"

var boundWords = [ForBounds]string{"=", "to", "step"}

func printFor(p *ir.Printer, op *ir.Op) {
	counter := op.Body().Args[0]
	p.Text(" ")
	p.Value(counter)
	for i, word := range boundWords {
		p.Text(" " + word + " ")
		p.Value(op.Operands[i])
	}
	printBindings(p, " iter_args(", op.Body().Args[1:], op.Operands[ForBounds:])
	printResults(p, op)
	if counter.Type != ir.Index {
		p.Text(" : " + counter.Type.String())
	}
	printRegion(p, op, op.Body())
	p.Attrs(" ", op)
}

func printIf(p *ir.Printer, op *ir.Op) {
	p.Text(" ")
	p.Value(op.Operands[0])
	printResults(p, op)
	printRegion(p, op, op.Regions[0])
	if len(op.Regions[1].Ops) > 0 {
		p.Text(" else")
		printRegion(p, op, op.Regions[1])
	}
	p.Attrs(" ", op)
}

func printWhile(p *ir.Printer, op *ir.Op) {
	printBindings(p, " (", op.Regions[0].Args, op.Operands)
	p.Signature(op)
	p.Region(op.Regions[0], false)
	p.Text(" do")
	p.Region(op.Regions[1], true)
	p.Attrs(" attributes ", op)
}

func printCondition(p *ir.Printer, op *ir.Op) {
	p.Text("(")
	p.Value(op.Operands[0])
	p.Text(")")
	Yield.Print(p, &ir.Op{Operands: op.Operands[1:], Attrs: op.Attrs})
}

// printRegion leaves out a yield that hands on nothing, as MLIR does.
func printRegion(p *ir.Printer, op *ir.Op, block *ir.Block) {
	if len(op.Results) == 0 && len(block.Last().Attrs) == 0 {
		block = &ir.Block{Ops: block.Ops[:len(block.Ops)-1]}
	}
	p.Region(block, false)
}

func printBindings(p *ir.Printer, open string, args, values []*ir.Value) {
	for i, arg := range args {
		p.Text(open)
		p.Value(arg)
		p.Text(" = ")
		p.Value(values[i])
		open = ", "
	}
	if len(args) > 0 {
		p.Text(")")
	}
}

func printResults(p *ir.Printer, op *ir.Op) {
	if len(op.Results) > 0 {
		p.Text(" -> (")
		p.Types(op.Results)
		p.Text(")")
	}
}
