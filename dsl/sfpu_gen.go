// Code generated from the table of SFPU functions by internal/gen/sfpu. DO NOT EDIT.

package dsl

// Add sets slot out to x + y.
func (d *DST) Add(x, y, out Integer) *DST { return d.elementwise("Add", x, y, out) }

// Sub sets slot out to x - y.
func (d *DST) Sub(x, y, out Integer) *DST { return d.elementwise("Sub", x, y, out) }

// Mul sets slot out to x * y.
func (d *DST) Mul(x, y, out Integer) *DST { return d.elementwise("Mul", x, y, out) }

// Div sets slot out to x / y.
func (d *DST) Div(x, y, out Integer) *DST { return d.elementwise("Div", x, y, out) }

// AddScalar sets slot x to x + value.
func (d *DST) AddScalar(x Integer, value Number) *DST { return d.elementwise("AddScalar", x, value) }

// SubScalar sets slot x to x - value.
func (d *DST) SubScalar(x Integer, value Number) *DST { return d.elementwise("SubScalar", x, value) }

// MulScalar sets slot x to x * value.
func (d *DST) MulScalar(x Integer, value Number) *DST { return d.elementwise("MulScalar", x, value) }

// DivScalar sets slot x to x / value.
func (d *DST) DivScalar(x Integer, value Number) *DST { return d.elementwise("DivScalar", x, value) }

// Neg sets slot x to -x.
func (d *DST) Neg(x Integer) *DST { return d.elementwise("Neg", x) }

// Abs sets slot x to the magnitude of x.
func (d *DST) Abs(x Integer) *DST { return d.elementwise("Abs", x) }

// Square sets slot x to x * x.
func (d *DST) Square(x Integer) *DST { return d.elementwise("Square", x) }

// Sign sets slot x to -1, 0 or 1, as x is negative, zero or positive.
func (d *DST) Sign(x Integer) *DST { return d.elementwise("Sign", x) }

// Signbit sets slot x to 1 where x has its sign bit set, and 0 elsewhere.
func (d *DST) Signbit(x Integer) *DST { return d.elementwise("Signbit", x) }

// Recip sets slot x to 1 / x.
func (d *DST) Recip(x Integer) *DST { return d.elementwise("Recip", x) }

// Sqrt sets slot x to the square root of x.
func (d *DST) Sqrt(x Integer) *DST { return d.elementwise("Sqrt", x) }

// Rsqrt sets slot x to 1 over the square root of x.
func (d *DST) Rsqrt(x Integer) *DST { return d.elementwise("Rsqrt", x) }

// Floor sets slot x to x rounded down to a whole number.
func (d *DST) Floor(x Integer) *DST { return d.elementwise("Floor", x) }

// Ceil sets slot x to x rounded up to a whole number.
func (d *DST) Ceil(x Integer) *DST { return d.elementwise("Ceil", x) }

// Round sets slot x to x rounded to the nearest whole number, and to the even one of two.
func (d *DST) Round(x Integer) *DST { return d.elementwise("Round", x) }

// Trunc sets slot x to x rounded toward zero to a whole number.
func (d *DST) Trunc(x Integer) *DST { return d.elementwise("Trunc", x) }

// Frac sets slot x to x less its whole part, which has the sign of x.
func (d *DST) Frac(x Integer) *DST { return d.elementwise("Frac", x) }

// Eq sets slot out to 1 where x == y, and 0 elsewhere.
func (d *DST) Eq(x, y, out Integer) *DST { return d.elementwise("Eq", x, y, out) }

// Ne sets slot out to 1 where x != y, and 0 elsewhere.
func (d *DST) Ne(x, y, out Integer) *DST { return d.elementwise("Ne", x, y, out) }

// Lt sets slot out to 1 where x < y, and 0 elsewhere.
func (d *DST) Lt(x, y, out Integer) *DST { return d.elementwise("Lt", x, y, out) }

// Le sets slot out to 1 where x <= y, and 0 elsewhere.
func (d *DST) Le(x, y, out Integer) *DST { return d.elementwise("Le", x, y, out) }

// Gt sets slot out to 1 where x > y, and 0 elsewhere.
func (d *DST) Gt(x, y, out Integer) *DST { return d.elementwise("Gt", x, y, out) }

// Ge sets slot out to 1 where x >= y, and 0 elsewhere.
func (d *DST) Ge(x, y, out Integer) *DST { return d.elementwise("Ge", x, y, out) }

// EqZero sets slot x to 1 where x == 0, and 0 elsewhere.
func (d *DST) EqZero(x Integer) *DST { return d.elementwise("EqZero", x) }

// NeZero sets slot x to 1 where x != 0, and 0 elsewhere.
func (d *DST) NeZero(x Integer) *DST { return d.elementwise("NeZero", x) }

// LtZero sets slot x to 1 where x < 0, and 0 elsewhere.
func (d *DST) LtZero(x Integer) *DST { return d.elementwise("LtZero", x) }

// LeZero sets slot x to 1 where x <= 0, and 0 elsewhere.
func (d *DST) LeZero(x Integer) *DST { return d.elementwise("LeZero", x) }

// GtZero sets slot x to 1 where x > 0, and 0 elsewhere.
func (d *DST) GtZero(x Integer) *DST { return d.elementwise("GtZero", x) }

// GeZero sets slot x to 1 where x >= 0, and 0 elsewhere.
func (d *DST) GeZero(x Integer) *DST { return d.elementwise("GeZero", x) }

// LogicalNot sets slot x to 1 where x is 0, and 0 elsewhere.
func (d *DST) LogicalNot(x Integer) *DST { return d.elementwise("LogicalNot", x) }

// Max sets slot out to the larger of x and y.
func (d *DST) Max(x, y, out Integer) *DST { return d.elementwise("Max", x, y, out) }

// Min sets slot out to the smaller of x and y.
func (d *DST) Min(x, y, out Integer) *DST { return d.elementwise("Min", x, y, out) }

// MaxScalar sets slot x to the larger of x and value.
func (d *DST) MaxScalar(x Integer, value Number) *DST { return d.elementwise("MaxScalar", x, value) }

// MinScalar sets slot x to the smaller of x and value.
func (d *DST) MinScalar(x Integer, value Number) *DST { return d.elementwise("MinScalar", x, value) }

// Clamp sets slot x to x, raised to low and then lowered to high.
func (d *DST) Clamp(x Integer, low, high Number) *DST { return d.elementwise("Clamp", x, low, high) }

// Where sets slot out to y where x is not 0, and z elsewhere.
func (d *DST) Where(x, y, z, out Integer) *DST { return d.elementwise("Where", x, y, z, out) }

// Fill sets slot out to value in every element.
func (d *DST) Fill(out Integer, value Number) *DST { return d.elementwise("Fill", out, value) }

// CopySlot sets slot out to a copy of x.
func (d *DST) CopySlot(x, out Integer) *DST { return d.elementwise("CopySlot", x, out) }

// Exp sets slot x to e to the power of x.
func (d *DST) Exp(x Integer) *DST { return d.elementwise("Exp", x) }

// Exp2 sets slot x to 2 to the power of x.
func (d *DST) Exp2(x Integer) *DST { return d.elementwise("Exp2", x) }

// Expm1 sets slot x to e to the power of x, less 1.
func (d *DST) Expm1(x Integer) *DST { return d.elementwise("Expm1", x) }

// Log sets slot x to the natural logarithm of x.
func (d *DST) Log(x Integer) *DST { return d.elementwise("Log", x) }

// Log2 sets slot x to the logarithm of x to base 2.
func (d *DST) Log2(x Integer) *DST { return d.elementwise("Log2", x) }

// Log1p sets slot x to the natural logarithm of 1 + x.
func (d *DST) Log1p(x Integer) *DST { return d.elementwise("Log1p", x) }

// Pow sets slot out to x to the power of y.
func (d *DST) Pow(x, y, out Integer) *DST { return d.elementwise("Pow", x, y, out) }

// PowScalar sets slot x to x to the power of value.
func (d *DST) PowScalar(x Integer, value Number) *DST { return d.elementwise("PowScalar", x, value) }

// CoarseLog sets slot x to Metalium's own logarithm of x, which is quicker than Log and far less accurate near 1.
func (d *DST) CoarseLog(x Integer) *DST { return d.elementwise("CoarseLog", x) }

// ReLU sets slot x to x where it is positive, and 0 elsewhere.
func (d *DST) ReLU(x Integer) *DST { return d.elementwise("ReLU", x) }

// LeakyReLU sets slot x to x where it is positive, and slope * x elsewhere.
func (d *DST) LeakyReLU(x Integer, slope Number) *DST { return d.elementwise("LeakyReLU", x, slope) }

// Sigmoid sets slot x to 1 / (1 + exp(-x)).
func (d *DST) Sigmoid(x Integer) *DST { return d.elementwise("Sigmoid", x) }

// HardSigmoid sets slot x to x/6 + 1/2, kept between 0 and 1.
func (d *DST) HardSigmoid(x Integer) *DST { return d.elementwise("HardSigmoid", x) }

// SiLU sets slot x to x * sigmoid(x).
func (d *DST) SiLU(x Integer) *DST { return d.elementwise("SiLU", x) }

// GELU sets slot x to x times the standard normal distribution function of x.
func (d *DST) GELU(x Integer) *DST { return d.elementwise("GELU", x) }

// SELU sets slot x to scale * x where x is positive, and scale * alpha * (exp(x) - 1) elsewhere.
func (d *DST) SELU(x Integer, scale, alpha Number) *DST {
	return d.elementwise("SELU", x, scale, alpha)
}

// Softplus sets slot x to log(1 + exp(x)).
func (d *DST) Softplus(x Integer) *DST { return d.elementwise("Softplus", x) }

// Softsign sets slot x to x / (1 + abs(x)).
func (d *DST) Softsign(x Integer) *DST { return d.elementwise("Softsign", x) }

// Tanh sets slot x to the hyperbolic tangent of x.
func (d *DST) Tanh(x Integer) *DST { return d.elementwise("Tanh", x) }

// CoarseTanh sets slot x to Metalium's own hyperbolic tangent of x, which is three straight lines: quicker than Tanh and far less accurate.
func (d *DST) CoarseTanh(x Integer) *DST { return d.elementwise("CoarseTanh", x) }

// Erf sets slot x to the error function of x.
func (d *DST) Erf(x Integer) *DST { return d.elementwise("Erf", x) }

// Erfc sets slot x to 1 - erf(x).
func (d *DST) Erfc(x Integer) *DST { return d.elementwise("Erfc", x) }

// Sin sets slot x to the sine of x radians.
func (d *DST) Sin(x Integer) *DST { return d.elementwise("Sin", x) }

// Cos sets slot x to the cosine of x radians.
func (d *DST) Cos(x Integer) *DST { return d.elementwise("Cos", x) }

// Tan sets slot x to the tangent of x radians.
func (d *DST) Tan(x Integer) *DST { return d.elementwise("Tan", x) }

// Asin sets slot x to the arcsine of x.
func (d *DST) Asin(x Integer) *DST { return d.elementwise("Asin", x) }

// Acos sets slot x to the arccosine of x.
func (d *DST) Acos(x Integer) *DST { return d.elementwise("Acos", x) }

// Atan sets slot x to the arctangent of x.
func (d *DST) Atan(x Integer) *DST { return d.elementwise("Atan", x) }

// Atan2 sets slot out to the arctangent of x / y, in the quadrant that their signs give.
func (d *DST) Atan2(x, y, out Integer) *DST { return d.elementwise("Atan2", x, y, out) }

// AddInt sets slot out to x + y. It works on integers.
func (d *DST) AddInt(x, y, out Integer) *DST { return d.elementwise("AddInt", x, y, out) }

// SubInt sets slot out to x - y. It works on integers.
func (d *DST) SubInt(x, y, out Integer) *DST { return d.elementwise("SubInt", x, y, out) }

// MulInt sets slot out to x * y. It works on integers.
func (d *DST) MulInt(x, y, out Integer) *DST { return d.elementwise("MulInt", x, y, out) }

// AddIntScalar sets slot x to x + value. It works on integers.
func (d *DST) AddIntScalar(x Integer, value Integer) *DST {
	return d.elementwise("AddIntScalar", x, value)
}

// SubIntScalar sets slot x to x - value. It works on integers.
func (d *DST) SubIntScalar(x Integer, value Integer) *DST {
	return d.elementwise("SubIntScalar", x, value)
}

// NegInt sets slot x to -x. It works on integers.
func (d *DST) NegInt(x Integer) *DST { return d.elementwise("NegInt", x) }

// AbsInt sets slot x to the magnitude of x. It works on integers.
func (d *DST) AbsInt(x Integer) *DST { return d.elementwise("AbsInt", x) }

// ReLUInt sets slot x to x where it is positive, and 0 elsewhere. It works on integers.
func (d *DST) ReLUInt(x Integer) *DST { return d.elementwise("ReLUInt", x) }

// MaxInt sets slot out to the larger of x and y. It works on integers.
func (d *DST) MaxInt(x, y, out Integer) *DST { return d.elementwise("MaxInt", x, y, out) }

// MinInt sets slot out to the smaller of x and y. It works on integers.
func (d *DST) MinInt(x, y, out Integer) *DST { return d.elementwise("MinInt", x, y, out) }

// ClampInt sets slot x to x, raised to low and then lowered to high. It works on integers.
func (d *DST) ClampInt(x Integer, low, high Integer) *DST {
	return d.elementwise("ClampInt", x, low, high)
}

// EqInt sets slot out to 1 where x == y, and 0 elsewhere. It works on integers.
func (d *DST) EqInt(x, y, out Integer) *DST { return d.elementwise("EqInt", x, y, out) }

// NeInt sets slot out to 1 where x != y, and 0 elsewhere. It works on integers.
func (d *DST) NeInt(x, y, out Integer) *DST { return d.elementwise("NeInt", x, y, out) }

// LtInt sets slot out to 1 where x < y, and 0 elsewhere. It works on integers.
func (d *DST) LtInt(x, y, out Integer) *DST { return d.elementwise("LtInt", x, y, out) }

// LeInt sets slot out to 1 where x <= y, and 0 elsewhere. It works on integers.
func (d *DST) LeInt(x, y, out Integer) *DST { return d.elementwise("LeInt", x, y, out) }

// GtInt sets slot out to 1 where x > y, and 0 elsewhere. It works on integers.
func (d *DST) GtInt(x, y, out Integer) *DST { return d.elementwise("GtInt", x, y, out) }

// GeInt sets slot out to 1 where x >= y, and 0 elsewhere. It works on integers.
func (d *DST) GeInt(x, y, out Integer) *DST { return d.elementwise("GeInt", x, y, out) }

// EqZeroInt sets slot x to 1 where x == 0, and 0 elsewhere. It works on integers.
func (d *DST) EqZeroInt(x Integer) *DST { return d.elementwise("EqZeroInt", x) }

// NeZeroInt sets slot x to 1 where x != 0, and 0 elsewhere. It works on integers.
func (d *DST) NeZeroInt(x Integer) *DST { return d.elementwise("NeZeroInt", x) }

// LtZeroInt sets slot x to 1 where x < 0, and 0 elsewhere. It works on integers.
func (d *DST) LtZeroInt(x Integer) *DST { return d.elementwise("LtZeroInt", x) }

// LeZeroInt sets slot x to 1 where x <= 0, and 0 elsewhere. It works on integers.
func (d *DST) LeZeroInt(x Integer) *DST { return d.elementwise("LeZeroInt", x) }

// GtZeroInt sets slot x to 1 where x > 0, and 0 elsewhere. It works on integers.
func (d *DST) GtZeroInt(x Integer) *DST { return d.elementwise("GtZeroInt", x) }

// GeZeroInt sets slot x to 1 where x >= 0, and 0 elsewhere. It works on integers.
func (d *DST) GeZeroInt(x Integer) *DST { return d.elementwise("GeZeroInt", x) }

// LogicalNotInt sets slot x to 1 where x is 0, and 0 elsewhere. It works on integers.
func (d *DST) LogicalNotInt(x Integer) *DST { return d.elementwise("LogicalNotInt", x) }

// WhereInt sets slot out to y where x is not 0, and z elsewhere. It works on integers.
func (d *DST) WhereInt(x, y, z, out Integer) *DST { return d.elementwise("WhereInt", x, y, z, out) }

// FillInt sets slot out to value in every element. It works on integers.
func (d *DST) FillInt(out Integer, value Integer) *DST { return d.elementwise("FillInt", out, value) }

// And sets slot out to the bits that both x and y have. It works on integers.
func (d *DST) And(x, y, out Integer) *DST { return d.elementwise("And", x, y, out) }

// Or sets slot out to the bits that x or y has. It works on integers.
func (d *DST) Or(x, y, out Integer) *DST { return d.elementwise("Or", x, y, out) }

// Xor sets slot out to the bits in which x and y differ. It works on integers.
func (d *DST) Xor(x, y, out Integer) *DST { return d.elementwise("Xor", x, y, out) }

// Not sets slot x to x with every bit flipped. It works on integers.
func (d *DST) Not(x Integer) *DST { return d.elementwise("Not", x) }

// Shl sets slot out to x << y. It works on integers.
func (d *DST) Shl(x, y, out Integer) *DST { return d.elementwise("Shl", x, y, out) }

// Shr sets slot out to x >> y, which keeps the sign. It works on integers.
func (d *DST) Shr(x, y, out Integer) *DST { return d.elementwise("Shr", x, y, out) }

// ShrLogical sets slot out to x >> y, which shifts in zeros. It works on integers.
func (d *DST) ShrLogical(x, y, out Integer) *DST { return d.elementwise("ShrLogical", x, y, out) }
