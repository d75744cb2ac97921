package lowering

import (
	"slices"
	"strings"

	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// hoistInvariants moves arithmetic that is the same on every pass of a loop to before it.
func hoistInvariants(function *ir.Op) { hoistWithin(function.Body()) }

func hoistWithin(block *ir.Block) {
	var ops []*ir.Op // made only once something moves
	for i, op := range block.Ops {
		for _, region := range op.Regions {
			hoistWithin(region)
		}
		if invariants := takeInvariants(op); len(invariants) > 0 {
			if ops == nil {
				ops = slices.Clone(block.Ops[:i])
			}
			ops = append(ops, invariants...)
		}
		if ops != nil {
			ops = append(ops, op)
		}
	}
	if ops != nil {
		block.Ops = ops
	}
}

func takeInvariants(loop *ir.Op) (invariants []*ir.Op) {
	if !scf.IsLoop(loop) {
		return nil
	}
	varying := map[*ir.Value]bool{}
	vary := func(values []*ir.Value) {
		for _, v := range values {
			varying[v] = true
		}
	}
	for _, region := range loop.Regions {
		vary(region.Args)
		region.Ops = slices.DeleteFunc(region.Ops, func(op *ir.Op) bool {
			if !cannotFail(op) || slices.ContainsFunc(op.Operands, func(v *ir.Value) bool { return varying[v] }) {
				vary(op.Results)
				return false
			}
			invariants = append(invariants, op)
			return true
		})
	}
	return invariants
}

// cannotFail reports whether an op is harmless before a loop that turns out not to run.
func cannotFail(op *ir.Op) bool {
	switch op.Def {
	case arith.DivSI, arith.DivUI, arith.RemSI, arith.RemUI:
		divisor, known := arith.ConstantOf(op.Operands[1])
		return known && divisor > 0
	case arith.ShLI, arith.ShRSI, arith.ShRUI:
		bits, known := arith.ConstantOf(op.Operands[1])
		return known && 0 <= bits && bits < 32
	case ttkernel.ConvertLogicalXToTranslated, ttkernel.ConvertLogicalYToTranslated:
		return true
	}
	return op.Def.Effect == ir.Pure && strings.HasPrefix(op.Def.Name, arith.Dialect.Name)
}
