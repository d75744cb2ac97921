// Package verify holds the rules that a program must keep.
package verify

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/launch"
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
		threads = c.threadsOf(op)
	}
	outer := c.visible
	if op.Def.Isolated {
		c.visible = map[*ir.Value]bool{}
	}
	for _, region := range op.Regions {
		c.block(op, region, threads)
	}
	c.visible = outer
}

func (c *opChecker) threadsOf(function *ir.Op) chip.Thread {
	threads := map[string]chip.Thread{"noc": chip.Movers, "compute": chip.Compute}[function.TextAttr(ttkernel.ThreadAttr)]
	if attr := function.Attr(ttkernel.ThreadAttr); attr != nil && !ttkernel.ThreadTypes.Contains(attr) {
		c.faults.Addf(diag.MalformedOp, function.Pos, "%s must be %s, not %v", ttkernel.ThreadAttr, ttkernel.ThreadTypes.Name, attr)
	} else if kernel := launch.KernelOf(function); kernel != nil && kernel.Thread&threads == 0 {
		c.faults.Addf(diag.WrongThread, function.Pos, "the function's %s does not agree with the thread in its %s", ttkernel.ThreadAttr, launch.KernelAttr)
	}
	return threads
}

func (c *opChecker) block(parent *ir.Op, block *ir.Block, threads chip.Thread) {
	c.show(block.Args, true)
	for _, op := range block.Ops {
		if op.Def.Isolated && parent.Def != ir.Module {
			c.faults.Addf(diag.MalformedOp, op.Pos, "%v must be directly in a module", op.Def)
		}
		c.op(op, threads)
		c.show(op.Results, true)
	}
	if parent.Def.Isolated {
		return // its values are forgotten all at once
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
