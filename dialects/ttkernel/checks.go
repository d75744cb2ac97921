package ttkernel

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// What tt-mlir checks beyond an op's signature.
func init() {
	alsoCheck(checkAccessorBases, TensorAccessorArgs)
	alsoCheck(checkTransactionID, NoCAsyncReadBarrierWithTrID, NoCAsyncWriteBarrierWithTrID, NoCAsyncWriteOnePacketWithTrID)
	alsoCheck(holds(scalars, tiles), TilizeInit, TilizeBlock, ExperimentalTilizeBlock)
	alsoCheck(holds(tiles, scalars), UntilizeBlock, ExperimentalUntilizeBlock, PackUntilizeInit, PackUntilizeBlock)
	alsoCheck(holds(tiles, tiles), UntilizeInit, TransposeWHInit, TransposeWHTile)
	alsoCheck(checkIntegerReduction, SFPUReduce, SFPUReduceInit)
}

func checkIntegerReduction(op *ir.Op) error {
	if op.TextAttr("data_format") != chip.Int32.String() || op.TextAttr("reduce_type") == "reduce_avg" || op.TextAttr("reduce_dim") == "reduce_dim_scalar" {
		return errors.New("takes only the sum or the maximum of si32, along rows or columns")
	}
	return nil
}

// What a CB can hold.
const (
	tiles   = "tiles"
	scalars = "rows of numbers"
)

// holds checks what an op's CBs hold, in order.
func holds(kinds ...string) func(*ir.Op) error {
	return func(op *ir.Op) error {
		wanted := kinds
		for i, v := range op.Operands {
			if cb, ok := v.Type.(CB); ok {
				if strings.HasPrefix(cb.Element.String(), "!ttcore.tile") != (wanted[0] == tiles) {
					return fmt.Errorf("needs %s in its %s", wanted[0], op.Def.Operands[i].Name)
				}
				wanted = wanted[1:]
			}
		}
		return nil
	}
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
