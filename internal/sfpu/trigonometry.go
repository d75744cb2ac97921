package sfpu

import "math"

var trigonometry = map[string]body{
	"Sin": ofAngle(func(p precision, x value) value {
		rounded := x.Mul(float(1 / math.Pi)).Add(float(wholeMaker))
		return negatedIfOdd(rounded, p.sine(p.lessHalfTurns(x, rounded.Sub(float(wholeMaker)))))
	}),
	"Cos": ofAngle(func(p precision, x value) value {
		rounded := x.Mul(float(1 / math.Pi)).Add(float(0.5)).Add(float(wholeMaker))
		return negatedIfOdd(rounded, p.sine(p.lessHalfTurns(x, rounded.Sub(float(wholeMaker)).Sub(float(0.5)))))
	}),
	"Tan": ofAngle(func(p precision, x value) value {
		rounded := x.Mul(float(2 / math.Pi)).Add(float(wholeMaker))
		tangent := p.odd(polynomial{
			narrow: []float32{1, 0.33499187, 0.11786588, 0.0924339},
			wide:   []float32{1, 0.3333315, 0.13338971, 0.053396728, 0.024482999, 0.003033735, 0.009437199},
		}, p.lessHalfTurns(x, rounded.Sub(float(wholeMaker)).Mul(float(0.5))))
		cotangent := p.reciprocal(tangent.Neg())
		return rounded.And(integer(1)).IfZero(tangent, cotangent)
	}),
	"Asin": ofSine(func(p precision, x, size value) value {
		far := float(math.Pi / 2).Sub(p.arccosine(size))
		near := p.odd(polynomial{
			narrow: []float32{1, 0.16505776, 0.09429867},
			wide:   []float32{1, 0.16666752, 0.074952975, 0.045470376, 0.024179518, 0.042166304},
		}, size)
		return ifBelow(size, float(0.5), near, far).WithSign(x)
	}),
	"Acos": ofSine(func(p precision, x, size value) value {
		angle := p.arccosine(size)
		return x.IfNegative(float(math.Pi).Sub(angle), angle)
	}),
	"Atan": keepingNaN(func(p precision, x value) value {
		size := x.Abs()
		angle := p.arctangent(ifBelow(size, one, size, p.inverse(size)))
		return ifBelow(size, one, angle, float(math.Pi/2).Sub(angle)).WithSign(x)
	}),
	"Atan2": func(p precision, rise, run, _ value) value {
		smaller, larger := invertible(rise.Abs().Min(run.Abs()), rise.Abs().Max(run.Abs()).Max(float(0x1p-126)))
		ratio := p.inverse(larger).Mul(smaller.Min(float(math.MaxFloat32)))
		angle := p.arctangent(ifBelow(smaller, infinity, ratio, one))
		angle = ifBelow(run.Abs(), rise.Abs(), float(math.Pi/2).Sub(angle), angle)
		angle = run.IfNegative(float(math.Pi).Sub(angle), angle).WithSign(rise)
		return p.ifNaN(rise, notANumber, p.ifNaN(run, notANumber, angle))
	},
}

// ofAngle is the body of a function that is NaN at the infinities.
func ofAngle(f func(p precision, x value) value) body {
	return func(p precision, x, _, _ value) value {
		y := f(p, x)
		return ifBelow(x.Abs(), infinity, y, notANumber)
	}
}

// ofSine is the body of a function that is NaN outside -1 to 1.
func ofSine(f func(p precision, x, size value) value) body {
	return func(p precision, x, _, _ value) value {
		size := x.Abs()
		return ifBelow(one, size, notANumber, f(p, x, size))
	}
}

// lessHalfTurns is x - n * pi. Pi comes in parts that are short enough for exact products.
func (p precision) lessHalfTurns(x, n value) value {
	const first, second, third = 0x1.92p1, 0x1.fb4p-11, 0x1.444p-23
	parts := []float32{first, second, math.Pi - first - second}
	if p.wide {
		parts = []float32{first, second, third, math.Pi - first - second - third}
	}
	for _, part := range parts {
		x = x.Sub(n.Mul(float(part)))
	}
	return x
}

func negatedIfOdd(n, x value) value { return n.Shift(integer(31)).Xor(x) }

// odd is x times a polynomial in its square.
func (p precision) odd(poly polynomial, x value) value { return p.evaluate(poly, x.Mul(x)).Mul(x) }

// sine is for x within pi/2 of 0. It stays between -1 and 1 whatever x is.
func (p precision) sine(x value) value {
	return p.odd(polynomial{
		narrow: []float32{1, -0.16665848, 0.008314176, -0.00018538925},
		wide:   []float32{1, -0.1666666, 0.008333065, -0.00019809439, 2.6053997e-06},
	}, x).Abs().Min(one).WithSign(x)
}

// arccosine is for x from 0 to 1.
func (p precision) arccosine(x value) value {
	return p.rootOfFinite(one.Sub(x)).Mul(p.evaluate(polynomial{
		narrow: []float32{1.5707964, -0.21267226, 0.07538454, -0.019372256},
		wide:   []float32{1.5707964, -0.21459964, 0.08898796, -0.05021643, 0.03099319, -0.017218616, 0.0067557627, -0.0012850172},
	}, x))
}

// arctangent is for x from 0 to 1.
func (p precision) arctangent(x value) value {
	return p.odd(polynomial{
		narrow: []float32{1, -0.33213073, 0.18681419, -0.09409797, 0.024840297},
		wide:   []float32{1, -0.33333153, 0.19993773, -0.14211056, 0.10666003, -0.07552211, 0.04321183, -0.016367909, 0.0029206874},
	}, x)
}
