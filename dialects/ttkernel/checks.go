package ttkernel

import (
	"errors"
	"fmt"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// What tt-mlir checks beyond an op's signature.
func init() {
	alsoCheck(checkAccessorBases, TensorAccessorArgs)
	alsoCheck(checkTransactionID, NoCAsyncReadBarrierWithTrID, NoCAsyncWriteBarrierWithTrID, NoCAsyncWriteOnePacketWithTrID)
}

func alsoCheck(check func(*ir.Op) error, defs ...*ir.OpDef) {
	for _, def := range defs {
		own := def.Check
		def.Check = func(op *ir.Op) error {
			if err := check(op); err != nil || own == nil {
				return err
			}
			return own(op)
		}
	}
}

func checkAccessorBases(op *ir.Op) error {
	chained := op.Operand("prev_args") != nil
	for _, kind := range []string{"cta", "crta"} {
		base := op.Operand(kind + "_base")
		if chained == (base != nil) {
			return errors.New("needs either prev_args or both cta_base and crta_base")
		}
		if _, constant := arith.ConstantOf(base); !chained && !constant && op.Attr(kind+"_expr") == nil {
			return fmt.Errorf("needs a constant %s_base, or a %[1]s_expr", kind)
		}
	}
	return nil
}

func checkTransactionID(op *ir.Op) error {
	const transactionIDs = 16
	if id, _ := arith.ConstantOf(op.Operand("trid")); id < 0 || id >= transactionIDs {
		return fmt.Errorf("has transaction id %d, which is not from 0 to %d", id, transactionIDs-1)
	}
	if noc, _ := arith.ConstantOf(op.Operand("noc")); noc < 0 || noc >= chip.NoCs {
		return fmt.Errorf("has NoC %d, which is neither 0 nor 1", noc)
	}
	return nil
}
