// Package verify holds the rules that a program must keep.
package verify

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Ops checks every op against its row: operands, types, attributes, dominance and thread.
func Ops(module *ir.Op) diag.List {
	c := opChecker{visible: map[*ir.Value]bool{}}
	c.op(module, 0)
	return c.faults
}

type opChecker struct {
	faults  diag.List
	visible map[*ir.Value]bool
}

// op checks an op that runs on the given threads; 0 if they are not known.
func (c *opChecker) op(op *ir.Op, threads chip.Thread) {
	if err := op.Check(); err != nil {
		c.faults.Addf(diag.MalformedOp, op.Pos, "%v %v", op.Def, err)
	}
	for _, v := range op.Operands {
		if v != nil && !c.visible[v] {
			c.faults.Addf(diag.OutOfScope, op.Pos, "%v uses a value that is not defined before it, in its region or one around it", op.Def)
		}
	}
	if acting := op.Def.Threads; acting != 0 && threads != 0 && acting&threads == 0 {
		c.faults.Addf(diag.WrongThread, op.Pos, "%v cannot be used in a %v kernel", op.Def, threads)
	}
	if op.Def == fn.Func {
		threads = map[string]chip.Thread{"noc": chip.Movers, "compute": chip.Compute}[op.TextAttr(ttkernel.ThreadAttr)]
	}
	for _, region := range op.Regions {
		c.block(region, threads)
	}
}

func (c *opChecker) block(block *ir.Block, threads chip.Thread) {
	c.show(block.Args, true)
	for _, op := range block.Ops {
		c.op(op, threads)
		c.show(op.Results, true)
	}
	c.show(block.Args, false)
	for _, op := range block.Ops {
		c.show(op.Results, false)
	}
}

func (c *opChecker) show(values []*ir.Value, visible bool) {
	for _, v := range values {
		if visible {
			c.visible[v] = true
		} else {
			delete(c.visible, v)
		}
	}
}
