package cpp

import (
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// silence turns off what the compiler has against an op that is right, or that is never reached.
// Metalium makes every warning an error.
func (e *emitter) silence(op *ir.Op) {
	if !arith.IsBinary(op.Def) {
		return
	}
	left, right := e.values[op.Operands[0]], e.values[op.Operands[1]]
	n, isConstant := arith.ConstantOf(op.Operands[1])
	switch op.Def {
	case arith.CmpI:
		if left.text == right.text || left.precedence == other || right.precedence == other {
			e.silenced["tautological-compare"] = true
		}
		if op.Operands[0].Type == ir.I1 || isTruth(op.Operands[0]) || isTruth(op.Operands[1]) {
			e.silenced["bool-compare"] = true
		}
	case arith.DivSI, arith.DivUI, arith.RemSI, arith.RemUI:
		if isConstant && n == 0 {
			e.silenced["div-by-zero"] = true
		}
	case arith.ShLI, arith.ShRSI, arith.ShRUI:
		if isConstant && uint32(n) >= 32 {
			e.silenced["shift-count-overflow"], e.silenced["shift-count-negative"] = true, true
		}
	}
}

func isTruth(v *ir.Value) bool {
	return v.Op != nil && v.Op.Def == arith.ExtUI && v.Op.Operands[0].Type == ir.I1
}
