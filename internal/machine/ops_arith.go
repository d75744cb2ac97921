package machine

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	for _, def := range arith.Dialect.Ops {
		if arith.IsBinary(def) {
			meanings[def] = compileBinary
		}
	}
	define(table{
		arith.Constant:           checkWidth, // its register starts with its value
		arith.IndexCast:          compileCast,
		arith.ExtUI:              compileCast,
		arith.TruncI:             compileCast,
		ttkernel.ReinterpretCast: compileCast,
		arith.Select: gives(func(t *Thread, in *instr) word {
			if t.int(in, 0) != 0 {
				return t.word(in, 1)
			}
			return t.word(in, 2)
		}),
	})
}

func checkWidth(c *compiler, op *ir.Op) {
	if err := arith.CheckWidth(op); err != nil {
		c.refuse(op, "%v", err)
	}
}

func compileBinary(c *compiler, op *ir.Op) {
	checkWidth(c, op)
	function, mask := arith.FunctionOf(op), arith.Mask(op.Result().Type)
	keepsOrigin := op.Def == arith.AddI || op.Def == arith.SubI
	c.emit(op, func(t *Thread, in *instr) bool {
		x, y := t.word(in, 0), t.word(in, 1)
		bits, defined := function(x.bits, y.bits)
		if !defined {
			return t.fail(diag.DivisionByZero, "%v of %d by %d is undefined", in.op.Def, x.bits, y.bits)
		}
		result := word{bits: bits & mask}
		if keepsOrigin && (x.origin == 0 || y.origin == 0) {
			result.origin = x.origin | y.origin
		}
		t.registers[in.out] = result
		return true
	})
}

func compileCast(c *compiler, op *ir.Op) {
	checkWidth(c, op)
	mask := arith.Mask(op.Result().Type)
	gives(func(t *Thread, in *instr) word {
		w := t.word(in, 0)
		w.bits &= mask
		return w
	})(c, op)
}
