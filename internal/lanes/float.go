package lanes

import "math"

// floatUnit is a chip's float32 arithmetic. It is IEEE's but for zeros, denormal numbers and NaNs.
type floatUnit struct{ wormhole bool }

// unusual reports whether an IEEE result, of operands that are not denormal, may differ from the chip's other than in a zero's sign.
func unusual(result uint32) bool {
	magnitude := result &^ signBit
	return magnitude > infinity || magnitude-1 < leastNormal
}

func (u floatUnit) add(x, y uint32) uint32 {
	sum := math.Float32bits(flushed(x) + flushed(y))
	switch {
	case isNaN(sum):
		return u.nan(pick(isNaN(x) || !isNaN(y), x, y), unbounded(x)+unbounded(y))
	case sum&infinity == 0:
		return sum & u.zeroSign()
	}
	return sum
}

func (u floatUnit) sub(x, y uint32) uint32 { return u.add(y^signBit, x) }

// zeroSign is the sign bit if a sum can be minus zero.
func (u floatUnit) zeroSign() uint32 { return pick(u.wormhole, 0, signBit) }

func (u floatUnit) mul(x, y uint32) uint32 {
	product := math.Float32bits(flushed(x) * flushed(y))
	if !unusual(product) {
		return pick(product == signBit, 0, product)
	}
	sign, exact := (x^y)&signBit, math.Abs(unbounded(x)*unbounded(y))
	switch {
	case isNaN(product):
		return u.nan(sign, exact)
	case exponentOf(x)+exponentOf(y) < 127: // the chip gives up before it looks at the fractions
		return 0
	case u.wormhole: // rounds to 24 bits before it flushes
		return pick(float32(exact*0x1p126) < 1, 0, product)
	}
	return pick(product&infinity == 0, sign, product)
}

// nan is the chip's NaN. On Wormhole it has a sign, and the fraction of what would have come of the operands as plain numbers.
func (u floatUnit) nan(sign uint32, plain float64) uint32 {
	if !u.wormhole {
		return 0x7fc00000
	}
	return sign&signBit | infinity | 1 | math.Float32bits(float32(plain))&fractionMask
}

func isNaN(x uint32) bool { return x&^signBit > infinity }

func flushed(x uint32) float32 { return math.Float32frombits(pick(x&infinity == 0, x&signBit, x)) }

// unbounded reads the last exponent like any other.
func unbounded(x uint32) float64 {
	if x&infinity == infinity {
		return 2 * float64(math.Float32frombits(x-leastNormal))
	}
	return float64(flushed(x))
}
