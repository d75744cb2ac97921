package arith

import (
	"fmt"
	"math"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

// NewConstant makes the op that gives n as a value of an integer type, or the f32 with n's bits.
func NewConstant(n int32, t ir.Type, pos diag.Pos) *ir.Op {
	op := ir.NewOp(Constant, pos, nil, t)
	op.Attrs = ir.Dict{{Name: "value", Value: ir.Int{Value: int64(n), Type: t}}}
	switch t {
	case ir.I1:
		op.Attrs[0].Value = ir.Bool(n != 0)
	case ir.F32:
		op.Attrs[0].Value = ir.FloatOfBits(uint64(uint32(n)), t)
	}
	return op
}

// ConstantOf gives the 32 bits of a value that is a constant. A truth value is 0 or 1.
func ConstantOf(v *ir.Value) (int32, bool) {
	if v == nil || v.Op == nil || v.Op.Def != Constant {
		return 0, false
	}
	switch value := v.Op.Attr("value").(type) {
	case ir.Int:
		return int32(value.Value) & Mask(v.Type), true
	case ir.Float:
		return int32(ir.Float{Value: value.Value, Type: ir.F32}.Bits()), true
	case ir.Bool:
		return truth(bool(value)), true
	}
	return 0, false
}

// Mask has the bits that a value of an integer type can have.
func Mask(t ir.Type) int32 {
	switch t {
	case ir.I1:
		return 1
	case ir.I8:
		return math.MaxUint8
	case ir.I16:
		return math.MaxUint16
	}
	return -1
}

// Function computes an op of two 32-bit operands. It reports false where the result is
// undefined: a division by zero or that overflows, or a shift outside 0 to 31.
type Function func(a, b int32) (int32, bool)

// FunctionOf is the op's arithmetic, for constant folding and the machine alike, or nil if it is not such an op.
func FunctionOf(op *ir.Op) Function {
	switch {
	case !IsBinary(op.Def) || CheckWidth(op) != nil:
		return nil
	case op.Def == CmpI:
		return comparisons[PredicateOf(op)]
	}
	return functions[op.Def]
}

// IsBinary reports whether a row computes an integer from two.
func IsBinary(def *ir.OpDef) bool {
	return len(def.Operands) == len(pair) && &def.Operands[0] == &pair[0]
}

var functions = map[*ir.OpDef]Function{
	AddI:  func(a, b int32) (int32, bool) { return a + b, true },
	SubI:  func(a, b int32) (int32, bool) { return a - b, true },
	MulI:  func(a, b int32) (int32, bool) { return a * b, true },
	AndI:  func(a, b int32) (int32, bool) { return a & b, true },
	OrI:   func(a, b int32) (int32, bool) { return a | b, true },
	XOrI:  func(a, b int32) (int32, bool) { return a ^ b, true },
	MinSI: func(a, b int32) (int32, bool) { return min(a, b), true },
	MaxSI: func(a, b int32) (int32, bool) { return max(a, b), true },
	MinUI: func(a, b int32) (int32, bool) { return int32(min(uint32(a), uint32(b))), true },
	MaxUI: func(a, b int32) (int32, bool) { return int32(max(uint32(a), uint32(b))), true },
	ShLI:  func(a, b int32) (int32, bool) { return a << uint32(b), uint32(b) < 32 },
	ShRSI: func(a, b int32) (int32, bool) { return a >> uint32(b), uint32(b) < 32 },
	ShRUI: func(a, b int32) (int32, bool) { return int32(uint32(a) >> uint32(b)), uint32(b) < 32 },
	DivSI: func(a, b int32) (int32, bool) { return a / nonZero(b), divides(a, b) },
	RemSI: func(a, b int32) (int32, bool) { return a % nonZero(b), divides(a, b) },
	DivUI: func(a, b int32) (int32, bool) { return int32(uint32(a) / uint32(nonZero(b))), b != 0 },
	RemUI: func(a, b int32) (int32, bool) { return int32(uint32(a) % uint32(nonZero(b))), b != 0 },

	FloorDivSI: func(a, b int32) (int32, bool) {
		return a/nonZero(b) - truth(a%nonZero(b) != 0 && a^b < 0), divides(a, b)
	},
	CeilDivSI: func(a, b int32) (int32, bool) {
		return a/nonZero(b) + truth(a%nonZero(b) != 0 && a^b >= 0), divides(a, b)
	},
}

var comparisons = [...]Function{
	EQ:  func(a, b int32) (int32, bool) { return truth(a == b), true },
	NE:  func(a, b int32) (int32, bool) { return truth(a != b), true },
	SLT: func(a, b int32) (int32, bool) { return truth(a < b), true },
	SLE: func(a, b int32) (int32, bool) { return truth(a <= b), true },
	SGT: func(a, b int32) (int32, bool) { return truth(a > b), true },
	SGE: func(a, b int32) (int32, bool) { return truth(a >= b), true },
	ULT: func(a, b int32) (int32, bool) { return truth(uint32(a) < uint32(b)), true },
	ULE: func(a, b int32) (int32, bool) { return truth(uint32(a) <= uint32(b)), true },
	UGT: func(a, b int32) (int32, bool) { return truth(uint32(a) > uint32(b)), true },
	UGE: func(a, b int32) (int32, bool) { return truth(uint32(a) >= uint32(b)), true },
}

func divides(a, b int32) bool { return b != 0 && (a != math.MinInt32 || b != -1) }

func nonZero(n int32) int32 { return n | truth(n == 0) }

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// CheckWidth refuses an op that a 32-bit core would not compute as MLIR defines it.
func CheckWidth(op *ir.Op) error {
	if op.Def == Constant {
		n, isInt := op.Attr("value").(ir.Int)
		if t := op.Result().Type; isInt && (n.Value < math.MinInt32 || n.Value > math.MaxUint32) || !isInt && t != ir.F32 && t != ir.I1 {
			return fmt.Errorf("a kernel's constants are 32-bit integers and f32 numbers, not %.60v", op.Attr("value"))
		}
		return nil
	}
	isBinary := IsBinary(op.Def)
	if !isBinary && op.Def != IndexCast {
		return nil
	}
	signed := Signed(op) || op.Def == MinSI || op.Def == MaxSI || op.Def == IndexCast
	if t := op.Operands[0].Type; t == ir.I64 && isBinary || signed && Mask(t) != -1 {
		return fmt.Errorf("%v works on 32-bit integers, not on %v", op.Def, t)
	}
	return nil
}
