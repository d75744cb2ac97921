package lowering

import (
	"slices"

	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/ir"
)

// removeDeadCode drops each op that has no effect and whose results nothing uses.
func removeDeadCode(function *ir.Op) {
	sweep(function.Body(), map[*ir.Value]bool{})
}

// sweep goes backwards, so that it meets every use of a value before the value. It reports whether any effect remains.
func sweep(block *ir.Block, used map[*ir.Value]bool) (effects bool) {
	for i, op := range slices.Backward(block.Ops) {
		acts := op.Def.Effect == ir.Writes && !op.Def.Terminator && op.Def != scf.For && op.Def != scf.If
		for _, region := range op.Regions {
			acts = sweep(region, used) || acts
		}
		if !acts && !op.Def.Terminator && !slices.ContainsFunc(op.Results, func(v *ir.Value) bool { return used[v] }) {
			block.Ops[i] = nil
			continue
		}
		effects = effects || acts
		for _, v := range op.Operands {
			used[v] = true
		}
	}
	block.Ops = slices.DeleteFunc(block.Ops, func(op *ir.Op) bool { return op == nil })
	return effects
}
