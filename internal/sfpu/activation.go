package sfpu

import "math"

var activations = map[string]body{
	"ReLU":      keepingNaN(func(_ precision, x value) value { return x.Max(zero) }),
	"Sigmoid":   keepingNaN(precision.sigmoid),
	"LeakyReLU": of2(func(x, slope value) value { return x.IfNegative(x.Mul(slope), x) }),
	"Softplus":  keepingNaN(func(p precision, x value) value { return p.log1p(p.exp(x.Abs().Neg())).Add(x.Max(zero)) }),
	"HardSigmoid": keepingNaN(func(_ precision, x value) value {
		return clamp(x.Add(float(3)).Mul(float(1.0/6)), zero, one)
	}),
	"SiLU": keepingNaN(func(p precision, x value) value { return p.sigmoid(x).Mul(x.Max(float(-128))) }),
	"GELU": keepingNaN(func(p precision, x value) value {
		size := x.Abs().Min(float(13.375))
		shortfall := p.erfcOfPositive(size.Mul(float(1 / math.Sqrt2))).Mul(size).Mul(float(0.5))
		return x.Max(zero).Sub(shortfall)
	}),
	"SELU": func(p precision, x, scale, alpha value) value {
		return p.ifNaN(x, notANumber, x.IfNegative(p.expm1(x).Mul(alpha), x).Mul(scale))
	},
	"Softsign": keepingNaN(func(p precision, x value) value {
		size := x.Abs().Min(float(0x1p25))
		return p.inverse(size.Add(one)).Mul(size).Min(one).WithSign(x)
	}),
	"Tanh": keepingNaN(func(p precision, x value) value {
		e := p.expm1(x.Abs().Mul(float(-2)))
		return p.inverse(e.Add(float(2))).Mul(e).WithSign(x)
	}),
	"CoarseTanh": of1(coarseTanh),
	"Erf": keepingNaN(func(p precision, x value) value {
		size := x.Abs().Min(float(4))
		logErfc := p.evaluate(polynomial{
			narrow: []float32{-1.1283435, -0.63768184, -0.09852355, 0.014835044},
			wide:   []float32{-1.1283792, -0.63661647, -0.10281441, 0.01932172, -0.00020572045, -0.0012517433, 0.00038099938, -4.0707746e-05},
		}, size).Mul(size)
		return p.expm1(logErfc).WithSign(x)
	}),
	"Erfc": keepingNaN(func(p precision, x value) value {
		tail := p.erfcOfPositive(x.Abs().Min(float(9.5)))
		return x.IfNegative(float(2).Sub(tail), tail)
	}),
}

func (p precision) sigmoid(x value) value { return p.inverse(p.exp(x.Neg()).Add(one)) }

// erfcOfPositive is for x up to 9.5. Without its factor exp(-x*x), erfc is smooth in 1 / (1 + x/2).
func (p precision) erfcOfPositive(x value) value {
	t := p.inverse(x.Mul(float(0.5)).Add(one))
	smooth := p.evaluate(polynomial{
		narrow: []float32{0.2799274, 0.31071013, 0.109578304, 0.4699732, -0.17010908},
		wide:   []float32{0.28208768, 0.28235346, 0.24326114, 0.20206928, -0.0251764, 0.2759763, -0.4853821, 0.2837012, -0.058890622},
	}, t).Mul(t)
	return p.exp(x.Mul(x).Neg()).Mul(smooth)
}

// coarseTanh follows Metalium 0.59's tanh_tile, but for the rounding of its fused step.
func coarseTanh(x value) value {
	size := x.Abs()
	beyondOne := ifBelow(size, float(2), size.Mul(float(0.09375)).Add(float(0.8125)), size.Mul(zero).Add(one))
	return ifBelow(size, one, size.Mul(float(0.90625)), beyondOne).WithSign(x)
}
