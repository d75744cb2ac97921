package ttir

import (
	"fmt"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Functions of one element.
var (
	Abs         = unary("abs", signedFormat)
	Acos        = unary("acos", floatFormat)
	Asin        = unary("asin", floatFormat)
	Atan        = unary("atan", floatFormat)
	Ceil        = unary("ceil", floatFormat)
	Cos         = unary("cos", floatFormat)
	Erf         = unary("erf", floatFormat)
	Erfc        = unary("erfc", floatFormat)
	Exp         = unary("exp", floatFormat)
	Expm1       = unary("expm1", floatFormat)
	Floor       = unary("floor", floatFormat)
	GELU        = unary("gelu", floatFormat)
	HardSigmoid = unary("hardsigmoid", floatFormat)
	Log         = unary("log", floatFormat)
	Log1p       = unary("log1p", floatFormat)
	LogicalNot  = unary("logical_not", signedFormat)
	Neg         = unary("neg", signedFormat)
	Reciprocal  = unary("reciprocal", floatFormat)
	ReLU        = unary("relu", signedFormat)
	Rsqrt       = unary("rsqrt", floatFormat)
	Sigmoid     = unary("sigmoid", floatFormat)
	Sign        = unary("sign", floatFormat)
	SiLU        = unary("silu", floatFormat)
	Sin         = unary("sin", floatFormat)
	Sqrt        = unary("sqrt", floatFormat)
	Tan         = unary("tan", floatFormat)
	Tanh        = unary("tanh", floatFormat)

	LeakyReLU   = unary("leaky_relu", floatFormat, attr("parameter", f32))
	ClampScalar = unary("clamp_scalar", signedFormat, attr("min", f32.Or(i32)), attr("max", f32.Or(i32)))
	Typecast    = unary("typecast", anyFormat, defaulted("conservative_folding", ir.Bools, ir.Bool(false)))
)

// Functions of several elements, whose operands broadcast as in NumPy. Truth is 1 or 0, in the operands' format.
var (
	Add        = binary("add", signedFormat)
	Subtract   = binary("subtract", signedFormat)
	Multiply   = binary("multiply", signedFormat)
	Div        = binary("div", floatFormat)
	Pow        = binary("pow", floatFormat)
	Atan2      = binary("atan2", floatFormat)
	Maximum    = binary("maximum", signedFormat)
	Minimum    = binary("minimum", signedFormat)
	Eq         = binary("eq", signedFormat)
	Ne         = binary("ne", signedFormat)
	Lt         = binary("lt", signedFormat)
	Le         = binary("le", signedFormat)
	Gt         = binary("gt", signedFormat)
	Ge         = binary("ge", signedFormat)
	LogicalAnd = binary("logical_and", signedFormat)
	LogicalOr  = binary("logical_or", signedFormat)

	ClampTensor = define("clamp_tensor", "input min max", rule{broadcastShape, signedFormat})
	Where       = define("where", "first second third", rule{broadcastShape, whereFormat})
)

// Constants.
var (
	Constant = define("constant", "", rule{constantShape, constantFormat}, attr("value", ir.AttrSet{
		Name:     "a dense tensor that the device can store",
		Contains: func(a ir.Attr) bool { dense, ok := a.(ir.Dense); return ok && Tensors.Contains(dense.Type) },
	}))
	Full  = define("full", "", rule{statedShape, anyFormat}, attr("shape", denseInts(ir.I32)), attr("fill_value", f32.Or(i32)))
	Zeros = define("zeros", "", rule{statedShape, anyFormat}, attr("shape", denseInts(ir.I32)))
	Ones  = define("ones", "", rule{statedShape, anyFormat}, attr("shape", denseInts(ir.I32)))
)

func unary(name string, format func(*ir.Op) (chip.Format, error), attrs ...ir.AttrDef) *ir.OpDef {
	return define(name, "input", rule{broadcastShape, format}, attrs...)
}

func binary(name string, format func(*ir.Op) (chip.Format, error)) *ir.OpDef {
	return define(name, "lhs rhs", rule{broadcastShape, format})
}

// whereFormat lets the condition have a format of its own.
func whereFormat(op *ir.Op) (chip.Format, error) {
	if _, err := signedFormat(&ir.Op{Operands: op.Operands[:1]}); err != nil {
		return 0, err
	}
	return signedFormat(&ir.Op{Operands: op.Operands[1:]})
}

func statedShape(op *ir.Op) (Shape, error) { return op.IntsAttr("shape"), nil }

func constantShape(op *ir.Op) (Shape, error) {
	return op.Attr("value").(ir.Dense).Type.Shape.Dims(), nil
}

func constantFormat(op *ir.Op) (chip.Format, error) {
	return formats[op.Attr("value").(ir.Dense).Type.Element], nil
}

func broadcastShape(op *ir.Op) (shape Shape, err error) {
	for _, operand := range op.Operands {
		if shape, err = BroadcastShapes(shape, ShapeOf(operand)); err != nil {
			return nil, err
		}
	}
	return shape, nil
}

// BroadcastShapes is the shape that two shapes stretch to. They line up at their ends, and a 1 matches any size.
func BroadcastShapes(a, b Shape) (Shape, error) {
	rank := max(len(a), len(b))
	shape := a.AtRank(rank)
	for i, n := range b.AtRank(rank) {
		if n != shape[i] && n != 1 && shape[i] != 1 {
			return nil, fmt.Errorf("cannot broadcast shapes %v and %v together", a, b)
		}
		shape[i] = max(shape[i], n)
	}
	return shape, nil
}

// AtRank is a copy with 1s in front, so that it has at least so many dimensions.
func (s Shape) AtRank(rank int) Shape {
	return slices.Concat(slices.Repeat(Shape{1}, max(rank-len(s), 0)), s)
}

// stretchesTo reports whether broadcasting a shape can give another.
func stretchesTo(from, to Shape) bool {
	shape, err := BroadcastShapes(from, to)
	return err == nil && slices.Equal(shape, to)
}
