package sfpu

import "github.com/tilewright/tilewright/internal/lanes"

func unchanged(x value) value { return x }

// The constants of the routines.
var (
	float   = lanes.Float
	bits    = lanes.Bits
	integer = lanes.Int

	zero, one    = integer(0), float(1)
	infinity     = bits(0x7f800000)
	notANumber   = bits(0x7fc00000)
	halfRounding = bits(0x1000) // half of an f16's last place
)

// of1 and of2 are the bodies of routines that are the same at any precision.
func of1(f func(x value) value) body { return func(_ precision, x, _, _ value) value { return f(x) } }
func of2(f func(x, y value) value) body {
	return func(_ precision, x, y, _ value) value { return f(x, y) }
}

// keepingNaN is the body of a function of one tile whose code would not pass a NaN on by itself.
func keepingNaN(f func(p precision, x value) value) body {
	return func(p precision, x, _, _ value) value { return p.ifNaN(x, notANumber, f(p, x)) }
}

// ifNaN is yes where x is NaN, in a DST that has NaNs, and no elsewhere.
func (p precision) ifNaN(x, yes, no value) value {
	if !p.wide {
		return no
	}
	return infinity.SubInt(x.Abs()).IfNegative(yes, no)
}

// ifBelow is yes where x is less than a limit, and no elsewhere. Neither may have its sign bit set.
func ifBelow(x, limit, yes, no value) value { return x.SubInt(limit).IfNegative(yes, no) }

// plain makes minus zero and denormal numbers plus zero.
func plain(x value) value { return x.Add(zero) }

func clamp(x, low, high value) value { return x.Max(low).Min(high) }

// polynomial is the coefficients, from the constant term up, of a minimax fit for each precision.
type polynomial struct{ narrow, wide []float32 }

func (p precision) evaluate(poly polynomial, x value) value {
	coefficients := poly.narrow
	if p.wide {
		coefficients = poly.wide
	}
	sum := float(coefficients[len(coefficients)-1])
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = sum.Mul(x).Add(float(coefficients[i]))
	}
	return sum
}

// wholeMaker rounds a number that is added to it to a whole one, which is then in the sum's low bits.
const wholeMaker = 0x1.8p23
