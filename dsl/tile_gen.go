// Code generated from the table of SFPU functions by internal/gen/sfpu. DO NOT EDIT.

package dsl

// Add is x + y.
func (x Tile) Add(y TileOperand) Tile { return x.apply("Add", y) }

// Sub is x - y.
func (x Tile) Sub(y TileOperand) Tile { return x.apply("Sub", y) }

// Mul is x * y.
func (x Tile) Mul(y TileOperand) Tile { return x.apply("Mul", y) }

// Div is x / y.
func (x Tile) Div(y TileOperand) Tile { return x.apply("Div", y) }

// Neg is -x.
func (x Tile) Neg() Tile { return x.apply("Neg") }

// Abs is the magnitude of x.
func (x Tile) Abs() Tile { return x.apply("Abs") }

// Square is x * x.
func (x Tile) Square() Tile { return x.apply("Square") }

// Sign is -1, 0 or 1, as x is negative, zero or positive.
func (x Tile) Sign() Tile { return x.apply("Sign") }

// Signbit is 1 where x has its sign bit set, and 0 elsewhere.
func (x Tile) Signbit() Tile { return x.apply("Signbit") }

// Recip is 1 / x.
func (x Tile) Recip() Tile { return x.apply("Recip") }

// Sqrt is the square root of x.
func (x Tile) Sqrt() Tile { return x.apply("Sqrt") }

// Rsqrt is 1 over the square root of x.
func (x Tile) Rsqrt() Tile { return x.apply("Rsqrt") }

// Floor is x rounded down to a whole number.
func (x Tile) Floor() Tile { return x.apply("Floor") }

// Ceil is x rounded up to a whole number.
func (x Tile) Ceil() Tile { return x.apply("Ceil") }

// Round is x rounded to the nearest whole number, and to the even one of two.
func (x Tile) Round() Tile { return x.apply("Round") }

// Trunc is x rounded toward zero to a whole number.
func (x Tile) Trunc() Tile { return x.apply("Trunc") }

// Frac is x less its whole part, which has the sign of x.
func (x Tile) Frac() Tile { return x.apply("Frac") }

// Eq is 1 where x == y, and 0 elsewhere.
func (x Tile) Eq(y TileOperand) Tile { return x.apply("Eq", y) }

// Ne is 1 where x != y, and 0 elsewhere.
func (x Tile) Ne(y TileOperand) Tile { return x.apply("Ne", y) }

// Lt is 1 where x < y, and 0 elsewhere.
func (x Tile) Lt(y TileOperand) Tile { return x.apply("Lt", y) }

// Le is 1 where x <= y, and 0 elsewhere.
func (x Tile) Le(y TileOperand) Tile { return x.apply("Le", y) }

// Gt is 1 where x > y, and 0 elsewhere.
func (x Tile) Gt(y TileOperand) Tile { return x.apply("Gt", y) }

// Ge is 1 where x >= y, and 0 elsewhere.
func (x Tile) Ge(y TileOperand) Tile { return x.apply("Ge", y) }

// EqZero is 1 where x == 0, and 0 elsewhere.
func (x Tile) EqZero() Tile { return x.apply("EqZero") }

// NeZero is 1 where x != 0, and 0 elsewhere.
func (x Tile) NeZero() Tile { return x.apply("NeZero") }

// LtZero is 1 where x < 0, and 0 elsewhere.
func (x Tile) LtZero() Tile { return x.apply("LtZero") }

// LeZero is 1 where x <= 0, and 0 elsewhere.
func (x Tile) LeZero() Tile { return x.apply("LeZero") }

// GtZero is 1 where x > 0, and 0 elsewhere.
func (x Tile) GtZero() Tile { return x.apply("GtZero") }

// GeZero is 1 where x >= 0, and 0 elsewhere.
func (x Tile) GeZero() Tile { return x.apply("GeZero") }

// LogicalNot is 1 where x is 0, and 0 elsewhere.
func (x Tile) LogicalNot() Tile { return x.apply("LogicalNot") }

// Max is the larger of x and y.
func (x Tile) Max(y TileOperand) Tile { return x.apply("Max", y) }

// Min is the smaller of x and y.
func (x Tile) Min(y TileOperand) Tile { return x.apply("Min", y) }

// Clamp is x, raised to low and then lowered to high.
func (x Tile) Clamp(low, high TileOperand) Tile { return x.apply("Clamp", low, high) }

// Where is y where x is not 0, and z elsewhere.
func (x Tile) Where(y, z TileOperand) Tile { return x.apply("Where", y, z) }

// Exp is e to the power of x.
func (x Tile) Exp() Tile { return x.apply("Exp") }

// Exp2 is 2 to the power of x.
func (x Tile) Exp2() Tile { return x.apply("Exp2") }

// Expm1 is e to the power of x, less 1.
func (x Tile) Expm1() Tile { return x.apply("Expm1") }

// Log is the natural logarithm of x.
func (x Tile) Log() Tile { return x.apply("Log") }

// Log2 is the logarithm of x to base 2.
func (x Tile) Log2() Tile { return x.apply("Log2") }

// Log1p is the natural logarithm of 1 + x.
func (x Tile) Log1p() Tile { return x.apply("Log1p") }

// Pow is x to the power of y.
func (x Tile) Pow(y TileOperand) Tile { return x.apply("Pow", y) }

// CoarseLog is Metalium's own logarithm of x, which is quicker than Log and far less accurate near 1.
func (x Tile) CoarseLog() Tile { return x.apply("CoarseLog") }

// ReLU is x where it is positive, and 0 elsewhere.
func (x Tile) ReLU() Tile { return x.apply("ReLU") }

// LeakyReLU is x where it is positive, and slope * x elsewhere.
func (x Tile) LeakyReLU(slope TileOperand) Tile { return x.apply("LeakyReLU", slope) }

// Sigmoid is 1 / (1 + exp(-x)).
func (x Tile) Sigmoid() Tile { return x.apply("Sigmoid") }

// HardSigmoid is x/6 + 1/2, kept between 0 and 1.
func (x Tile) HardSigmoid() Tile { return x.apply("HardSigmoid") }

// SiLU is x * sigmoid(x).
func (x Tile) SiLU() Tile { return x.apply("SiLU") }

// GELU is x times the standard normal distribution function of x.
func (x Tile) GELU() Tile { return x.apply("GELU") }

// SELU is scale * x where x is positive, and scale * alpha * (exp(x) - 1) elsewhere.
func (x Tile) SELU(scale, alpha TileOperand) Tile { return x.apply("SELU", scale, alpha) }

// Softplus is log(1 + exp(x)).
func (x Tile) Softplus() Tile { return x.apply("Softplus") }

// Softsign is x / (1 + abs(x)).
func (x Tile) Softsign() Tile { return x.apply("Softsign") }

// Tanh is the hyperbolic tangent of x.
func (x Tile) Tanh() Tile { return x.apply("Tanh") }

// CoarseTanh is Metalium's own hyperbolic tangent of x, which is three straight lines: quicker than Tanh and far less accurate.
func (x Tile) CoarseTanh() Tile { return x.apply("CoarseTanh") }

// Erf is the error function of x.
func (x Tile) Erf() Tile { return x.apply("Erf") }

// Erfc is 1 - erf(x).
func (x Tile) Erfc() Tile { return x.apply("Erfc") }

// Sin is the sine of x radians.
func (x Tile) Sin() Tile { return x.apply("Sin") }

// Cos is the cosine of x radians.
func (x Tile) Cos() Tile { return x.apply("Cos") }

// Tan is the tangent of x radians.
func (x Tile) Tan() Tile { return x.apply("Tan") }

// Asin is the arcsine of x.
func (x Tile) Asin() Tile { return x.apply("Asin") }

// Acos is the arccosine of x.
func (x Tile) Acos() Tile { return x.apply("Acos") }

// Atan is the arctangent of x.
func (x Tile) Atan() Tile { return x.apply("Atan") }

// Atan2 is the arctangent of x / y, in the quadrant that their signs give.
func (x Tile) Atan2(y TileOperand) Tile { return x.apply("Atan2", y) }

// And is the bits that both x and y have. It works on integers.
func (x Tile) And(y TileOperand) Tile { return x.apply("And", y) }

// Or is the bits that x or y has. It works on integers.
func (x Tile) Or(y TileOperand) Tile { return x.apply("Or", y) }

// Xor is the bits in which x and y differ. It works on integers.
func (x Tile) Xor(y TileOperand) Tile { return x.apply("Xor", y) }

// Not is x with every bit flipped. It works on integers.
func (x Tile) Not() Tile { return x.apply("Not") }

// Shl is x << y. It works on integers.
func (x Tile) Shl(y TileOperand) Tile { return x.apply("Shl", y) }

// Shr is x >> y, which keeps the sign. It works on integers.
func (x Tile) Shr(y TileOperand) Tile { return x.apply("Shr", y) }

// ShrLogical is x >> y, which shifts in zeros. It works on integers.
func (x Tile) ShrLogical(y TileOperand) Tile { return x.apply("ShrLogical", y) }
