package verify

import (
	"slices"

	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Steers reports whether a proof may depend on a parameter's value.
// It does not if the value only reaches the arithmetic of the SFPU, or is printed.
func Steers(plan *launch.Plan, param int) bool {
	for _, kernel := range plan.Kernels {
		derived := map[*ir.Value]bool{}
		for op := range kernel.Func.Walk() {
			if arg, ok := kernel.ArgOf(op.Result()); ok && arg.Kind == launch.Parameter && arg.Ref == param {
				derived[op.Result()] = true
			}
			switch {
			case !slices.ContainsFunc(op.Operands, func(v *ir.Value) bool { return derived[v] }), op.Def == ttkernel.DPrint:
			case op.Def.Effect == ir.Pure && op.Def.Threads == 0 && len(op.Results) == 1 && op.Operand("arg_index") == nil:
				derived[op.Result()] = true
			case !plan.Params[param].Float || !onlyAsScalars(op, derived):
				return true
			}
		}
	}
	return false
}

func onlyAsScalars(op *ir.Op, values map[*ir.Value]bool) bool {
	if op.Def.Init == nil || op.Def.Init.Unit != ir.VectorUnit {
		return false
	}
	for i, operand := range op.Def.Operands {
		if operand.Role != ir.NoRole && values[op.Operands[i]] {
			return false
		}
	}
	return true
}
