package sfpu

var arithmetic = map[string]body{
	"Add": of2(value.Add), "AddScalar": of2(value.Add),
	"Sub": of2(value.Sub), "SubScalar": of2(value.Sub),
	"Mul": of2(value.Mul), "MulScalar": of2(value.Mul),
	"Div": precision.divide, "DivScalar": precision.divide,

	"Neg":     of1(value.Neg),
	"Abs":     of1(value.Abs),
	"Square":  of1(func(x value) value { return x.Mul(x) }),
	"Sign":    keepingNaN(func(_ precision, x value) value { return x.Exponent().IfZero(zero, one.WithSign(x)) }),
	"Signbit": of1(func(x value) value { return x.IfNegative(one, zero) }),
	"Recip":   keepingNaN(precision.reciprocal),
	"Sqrt":    keepingNaN(func(p precision, x value) value { return atEdges(x, zero, infinity, p.rootOfFinite(x)) }),
	"Rsqrt": keepingNaN(func(p precision, x value) value {
		y := rootEstimate(x)
		if p.wide {
			y = y.Add(one.Sub(x.Mul(y).Mul(y)).Mul(float(0.5)).Mul(y))
		}
		return atEdges(x, infinity, zero, y)
	}),

	"Trunc": of1(truncate),
	"Round": of1(func(x value) value {
		size := x.Abs()
		return ifBelow(size, float(0x1p23), size.Add(float(0x1p23)).Sub(float(0x1p23)), size).WithSign(x)
	}),
	"Frac": of1(func(x value) value { return x.Sub(truncate(x)) }),
	"Floor": of1(func(x value) value {
		whole := truncate(x)
		return plain(x.Sub(whole)).IfNegative(whole.Sub(one), whole)
	}),
	"Ceil": of1(func(x value) value {
		whole := truncate(x)
		return plain(whole.Sub(x)).IfNegative(whole.Add(one), whole)
	}),
}

// inverse is 1 / x for a positive x, by Newton's method. It is 0 where that would be about to underflow.
func (p precision) inverse(x value) value {
	start := bits(0x7ef311c7) // less the bits of x, within 5.1%
	x = x.Min(start)
	y := start.SubInt(x)
	for range 2 {
		y = float(2).Sub(x.Mul(y)).Mul(y)
	}
	if p.wide {
		y = y.Add(one.Sub(x.Mul(y)).Mul(y))
	}
	return y
}

func (p precision) reciprocal(x value) value {
	y := p.inverse(x.Abs())
	return x.Exponent().IfZero(infinity, y).WithSign(x)
}

// divide corrects a 32-bit quotient by its exact remainder, so that one that a float32 holds comes out exactly.
func (p precision) divide(x, y, _ value) value {
	x, y = invertible(x, y)
	inverse := p.ifNaN(y, notANumber, p.reciprocal(y))
	quotient := x.Mul(inverse)
	if !p.wide {
		return quotient
	}
	inverse = ifBelow(x.Abs().Min(y.Abs()).Min(quotient.Abs()), float(0x1p-100), zero, inverse) // the remainder would underflow
	yHigh, yLow := halves(y)
	high := quotient.And(highHalf)
	remainder := x.Sub(high.Mul(yHigh)).Sub(high.Mul(yLow))
	low := quotient.Sub(high)
	correction := remainder.Sub(low.Mul(yHigh)).Sub(low.Mul(yLow)).Mul(inverse)
	return quotient.Add(ifBelow(correction.Abs(), infinity, correction, zero))
}

// invertible scales a ratio down if the inverse of y would come near underflow.
func invertible(x, y value) (value, value) {
	scale := ifBelow(y.Abs(), float(0x1p64), one, float(0x1p-32))
	return x.Mul(scale), y.Mul(scale)
}

var highHalf = bits(0xfffff000)

// halves splits a float32 into two of 12 bits, whose products are exact.
func halves(x value) (high, low value) {
	high = x.And(highHalf)
	return high, x.Sub(high)
}

// rootEstimate is 1 / sqrt(x) to 17 bits, by Newton's method.
func rootEstimate(x value) value {
	y := bits(0x5f375a86).SubInt(x.Shift(integer(-1)))
	for range 2 {
		y = x.Mul(y).Mul(y).Mul(float(-0.5)).Add(float(1.5)).Mul(y)
	}
	return y
}

// rootOfFinite is the square root of a finite x that is not negative. In 32 bits, a perfect square's is exact.
func (p precision) rootOfFinite(x value) value {
	y := rootEstimate(x)
	root := x.Mul(y)
	if !p.wide {
		return root
	}
	high, low := halves(root)
	remainder := x.Sub(high.Mul(high)).Sub(high.Add(root).Mul(low))
	return root.Add(ifBelow(x, float(0x1p-100), zero, remainder.Mul(y).Mul(float(0.5))))
}

// atEdges completes a function of the positive numbers, which is NaN for the negative ones.
func atEdges(x, atZero, atInfinity, between value) value {
	y := x.IfNegative(notANumber, ifBelow(x, infinity, between, atInfinity))
	return x.Exponent().IfZero(atZero, y)
}

func truncate(x value) value {
	fractionBits := integer(150).SubInt(x.Exponent())
	whole := fractionBits.IfNegative(x, integer(-1).Shift(fractionBits).And(x))
	return fractionBits.SubInt(integer(24)).IfNegative(whole, zero)
}
