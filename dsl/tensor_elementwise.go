package dsl

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

// Operand is a [Tensor] or a Go number. Go has no overloading, so this is checked while tracing.
// The operands of an elementwise method broadcast as in NumPy.
type Operand any

// operand makes a Go number into a tensor of t's format.
func (t Tensor) operand(o Operand) *Tensor {
	if other, ok := o.(Tensor); ok {
		return &other
	}
	if t.value == nil {
		return &t
	}
	return new(t.graph.Full(o, ttir.Unpacked(t.Format()), ttir.Shape{}.AtRank(len(t.Shape()))...))
}

func (t Tensor) binary(def *ir.OpDef, o Operand) Tensor { return t.apply(def, nil, t.operand(o)) }

// Cast converts to another format. Floating-point numbers round to the nearest, or toward zero to become integers.
func (t Tensor) Cast(format Format) Tensor {
	g := t.graph.use()
	if !format.Valid() {
		return g.fail(diag.BadOperand, "there is no such format as %v", format)
	}
	return g.opGiving(format, ttir.Typecast, operands{&t}, nil)
}

// unpacked casts a block format to bf16, for the ops whose operand tt-mlir wants in their result's format.
func (t Tensor) unpacked() Tensor {
	if t.Format().IsBlock() {
		return t.Cast(BF16)
	}
	return t
}

// Where is then where t is not 0, and otherwise elsewhere.
func (t Tensor) Where(then, otherwise Operand) Tensor {
	like := t
	for _, o := range []Operand{otherwise, then} {
		if tensor, ok := o.(Tensor); ok && tensor.graph == t.graph {
			like = tensor
		}
	}
	return t.apply(ttir.Where, nil, like.operand(then), like.operand(otherwise))
}

// Clamp raises each element to low and then lowers it to high.
func (t Tensor) Clamp(low, high Operand) Tensor {
	_, lowIsTensor := low.(Tensor)
	_, highIsTensor := high.(Tensor)
	if lowIsTensor || highIsTensor || t.value == nil {
		return t.apply(ttir.ClampTensor, nil, t.operand(low), t.operand(high))
	}
	return t.apply(ttir.ClampScalar, attrs{"min": t.graph.number(low, t.Format()), "max": t.graph.number(high, t.Format())})
}

// LeakyReLU is t where it is positive, and slope * t elsewhere.
func (t Tensor) LeakyReLU(slope float64) Tensor {
	return t.apply(ttir.LeakyReLU, attrs{"parameter": float32Attr(slope)})
}

// Add is t + o.
func (t Tensor) Add(o Operand) Tensor { return t.binary(ttir.Add, o) }

// Sub is t - o.
func (t Tensor) Sub(o Operand) Tensor { return t.binary(ttir.Subtract, o) }

// Mul is t * o, element by element.
func (t Tensor) Mul(o Operand) Tensor { return t.binary(ttir.Multiply, o) }

// Div is t / o.
func (t Tensor) Div(o Operand) Tensor { return t.binary(ttir.Div, o) }

// Pow is t to the power of o.
func (t Tensor) Pow(o Operand) Tensor { return t.binary(ttir.Pow, o) }

// Atan2 is the arctangent of t / o, in the quadrant that their signs give.
func (t Tensor) Atan2(o Operand) Tensor { return t.binary(ttir.Atan2, o) }

// Maximum is the larger of t and o.
func (t Tensor) Maximum(o Operand) Tensor { return t.binary(ttir.Maximum, o) }

// Minimum is the smaller of t and o.
func (t Tensor) Minimum(o Operand) Tensor { return t.binary(ttir.Minimum, o) }

// Eq is 1 where t == o, and 0 elsewhere.
func (t Tensor) Eq(o Operand) Tensor { return t.binary(ttir.Eq, o) }

// Ne is 1 where t != o, and 0 elsewhere.
func (t Tensor) Ne(o Operand) Tensor { return t.binary(ttir.Ne, o) }

// Lt is 1 where t < o, and 0 elsewhere.
func (t Tensor) Lt(o Operand) Tensor { return t.binary(ttir.Lt, o) }

// Le is 1 where t <= o, and 0 elsewhere.
func (t Tensor) Le(o Operand) Tensor { return t.binary(ttir.Le, o) }

// Gt is 1 where t > o, and 0 elsewhere.
func (t Tensor) Gt(o Operand) Tensor { return t.binary(ttir.Gt, o) }

// Ge is 1 where t >= o, and 0 elsewhere.
func (t Tensor) Ge(o Operand) Tensor { return t.binary(ttir.Ge, o) }

// And is 1 where neither t nor o is 0, and 0 elsewhere.
func (t Tensor) And(o Operand) Tensor { return t.binary(ttir.LogicalAnd, o) }

// Or is 0 where both t and o are 0, and 1 elsewhere.
func (t Tensor) Or(o Operand) Tensor { return t.binary(ttir.LogicalOr, o) }

// Not is 1 where t is 0, and 0 elsewhere.
func (t Tensor) Not() Tensor { return t.apply(ttir.LogicalNot, nil) }

// Neg is -t.
func (t Tensor) Neg() Tensor { return t.apply(ttir.Neg, nil) }

// Abs is the magnitude of t.
func (t Tensor) Abs() Tensor { return t.apply(ttir.Abs, nil) }

// Sign is -1, 0 or 1, as t is negative, zero or positive.
func (t Tensor) Sign() Tensor { return t.apply(ttir.Sign, nil) }

// Floor is t rounded down to a whole number.
func (t Tensor) Floor() Tensor { return t.apply(ttir.Floor, nil) }

// Ceil is t rounded up to a whole number.
func (t Tensor) Ceil() Tensor { return t.apply(ttir.Ceil, nil) }

// Reciprocal is 1 / t.
func (t Tensor) Reciprocal() Tensor { return t.apply(ttir.Reciprocal, nil) }

// Sqrt is the square root of t.
func (t Tensor) Sqrt() Tensor { return t.apply(ttir.Sqrt, nil) }

// Rsqrt is 1 over the square root of t.
func (t Tensor) Rsqrt() Tensor { return t.apply(ttir.Rsqrt, nil) }

// Exp is e to the power of t.
func (t Tensor) Exp() Tensor { return t.apply(ttir.Exp, nil) }

// Expm1 is e to the power of t, less 1.
func (t Tensor) Expm1() Tensor { return t.apply(ttir.Expm1, nil) }

// Log is the natural logarithm of t.
func (t Tensor) Log() Tensor { return t.apply(ttir.Log, nil) }

// Log1p is the natural logarithm of 1 + t.
func (t Tensor) Log1p() Tensor { return t.apply(ttir.Log1p, nil) }

// ReLU is t where it is positive, and 0 elsewhere.
func (t Tensor) ReLU() Tensor { return t.apply(ttir.ReLU, nil) }

// GELU is t times the standard normal distribution function of t.
func (t Tensor) GELU() Tensor { return t.apply(ttir.GELU, nil) }

// SiLU is t * sigmoid(t).
func (t Tensor) SiLU() Tensor { return t.apply(ttir.SiLU, nil) }

// Sigmoid is 1 / (1 + exp(-t)).
func (t Tensor) Sigmoid() Tensor { return t.apply(ttir.Sigmoid, nil) }

// HardSigmoid is t/6 + 1/2, kept between 0 and 1.
func (t Tensor) HardSigmoid() Tensor { return t.apply(ttir.HardSigmoid, nil) }

// Tanh is the hyperbolic tangent of t.
func (t Tensor) Tanh() Tensor { return t.apply(ttir.Tanh, nil) }

// Erf is the error function of t.
func (t Tensor) Erf() Tensor { return t.apply(ttir.Erf, nil) }

// Erfc is 1 - erf(t).
func (t Tensor) Erfc() Tensor { return t.apply(ttir.Erfc, nil) }

// Sin is the sine of t radians.
func (t Tensor) Sin() Tensor { return t.apply(ttir.Sin, nil) }

// Cos is the cosine of t radians.
func (t Tensor) Cos() Tensor { return t.apply(ttir.Cos, nil) }

// Tan is the tangent of t radians.
func (t Tensor) Tan() Tensor { return t.apply(ttir.Tan, nil) }

// Asin is the arcsine of t.
func (t Tensor) Asin() Tensor { return t.apply(ttir.Asin, nil) }

// Acos is the arccosine of t.
func (t Tensor) Acos() Tensor { return t.apply(ttir.Acos, nil) }

// Atan is the arctangent of t.
func (t Tensor) Atan() Tensor { return t.apply(ttir.Atan, nil) }
