package sfpu

import "math"

var exponentials = map[string]body{
	"Exp":   keepingNaN(precision.exp),
	"Expm1": keepingNaN(precision.expm1),
	"Exp2": keepingNaN(func(p precision, x value) value {
		x = clamp(x, float(-126), float(128))
		n, halfPower := nearestPower(x)
		return p.twiceExpm1(x.Sub(n).Mul(float(math.Ln2))).Add(float(2)).Mul(halfPower)
	}),
	"Log": keepingNaN(precision.log),
	"Log2": keepingNaN(func(p precision, x value) value {
		n, rest := splitLog(x)
		return atEdges(x, minusInfinity, infinity, p.logNearOne(rest).Mul(float(math.Log2E)).Add(n))
	}),
	"Log1p": keepingNaN(func(p precision, x value) value {
		y := p.log1p(x)
		return atEdges(x.Add(one), minusInfinity, infinity, y)
	}),
	"Pow": precision.power, "PowScalar": precision.power,
	"CoarseLog": of1(coarseLog),
}

var minusInfinity = bits(0xff800000)

// nearestPower is the whole number n nearest to x, from -126 to 128, and half of 2 to that power: 0 for the least n.
// The whole power would overflow before exp does.
func nearestPower(x value) (n, halfPower value) {
	biased := x.Add(float(wholeMaker + 126))
	return biased.Sub(float(wholeMaker + 126)), one.WithExponent(biased)
}

// reduce splits exp(x) into 2 * halfPower * exp(rest), where rest is within ln(2)/2 of 0.
func (p precision) reduce(x value) (rest, halfPower value) {
	x = clamp(x, float(-87.5), float(89))
	n, halfPower := nearestPower(x.Mul(float(math.Log2E)))
	if !p.wide {
		return x.Sub(n.Mul(float(math.Ln2))), halfPower
	}
	const ln2High = 0x1.62p-1 // short enough for an exact product
	return x.Sub(n.Mul(float(ln2High))).Sub(n.Mul(float(math.Ln2 - ln2High))), halfPower
}

// twiceExpm1 is 2 * (exp(x) - 1) within ln(2)/2 of 0.
func (p precision) twiceExpm1(x value) value {
	return p.evaluate(polynomial{
		narrow: []float32{2, 1.0000331, 0.33499378, 0.083219945},
		wide:   []float32{2, 0.99999994, 0.33333087, 0.0833344, 0.016733076, 0.0027765036},
	}, x).Mul(x)
}

func (p precision) exp(x value) value {
	rest, halfPower := p.reduce(x)
	return p.twiceExpm1(rest).Add(float(2)).Mul(halfPower)
}

func (p precision) expm1(x value) value {
	rest, halfPower := p.reduce(x)
	return p.twiceExpm1(rest).Mul(halfPower).Add(halfPower.Add(halfPower).Sub(one))
}

// splitLog writes a positive x as 2^n * (1 + rest), where 1 + rest is from sqrt(1/2) to sqrt(2).
func splitLog(x value) (n, rest value) {
	const rootHalf = 0x3f3504f3
	shifted := x.AddInt(bits(0x3f800000 - rootHalf))
	return shifted.Exponent().ToFloat().Sub(float(127)), shifted.And(bits(0x7fffff)).AddInt(bits(rootHalf)).Sub(one)
}

// logNearOne is log(1 + rest) for the rest that splitLog gives.
func (p precision) logNearOne(rest value) value {
	return p.evaluate(polynomial{
		narrow: []float32{1, -0.49953595, 0.33570927, -0.26991323, 0.17838328},
		wide:   []float32{1, -0.4999999, 0.3333395, -0.25001752, 0.19962044, -0.16570604, 0.14918423, -0.14306909, 0.08732582},
	}, rest).Mul(rest)
}

func (p precision) joinLog(n, rest value) value {
	return p.logNearOne(rest).Add(n.Mul(float(math.Ln2)))
}

// log1p is for a finite x above -1. It uses a small x itself, of which 1 + x has lost digits.
func (p precision) log1p(x value) value {
	n, rest := splitLog(x.Add(one))
	return p.joinLog(n, n.IfZero(x, rest))
}

func (p precision) log(x value) value {
	return atEdges(x, minusInfinity, infinity, p.joinLog(splitLog(x)))
}

// power is exp(y * log|x|), with C's rules for a negative x and for a y of 0.
func (p precision) power(x, y, _ value) value {
	log := p.log(x.Abs())
	result := p.exp(log.IfZero(zero, log.Mul(y)))

	size := y.Abs().Min(float(0x1p23)) // from there on, each float32 is whole, and is taken to be even
	whole := size.Add(float(0x1p23))
	result = result.WithSign(whole.Shift(integer(31)).And(x))
	result = whole.Sub(float(0x1p23)).Xor(size).IfZero(zero, plain(x)).IfNegative(notANumber, result)
	result = p.ifNaN(x, notANumber, p.ifNaN(y, notANumber, result))
	return y.Exponent().IfZero(one, result)
}

// coarseLog follows Metalium 0.59's log_tile, a cubic in the fraction, but for the rounding of its fused steps.
func coarseLog(x value) value {
	fraction := x.WithExponent(integer(127))
	cubic := precision{}.evaluate(polynomial{narrow: []float32{-1.4753, 2.0871, -0.7166, 0.1058}}, fraction)
	return x.IfZero(minusInfinity, x.Exponent().ToFloat().Sub(float(127)).Mul(float(0.692871)).Add(cubic))
}
