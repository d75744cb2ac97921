package sfpu

import (
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

// Cast is a pair of formats as ttkernel.CastFormats gives them.
type Cast struct{ From, To chip.Format }

// Casts is every conversion. Integers wrap; a float is cut toward zero and to the integer format's range.
var Casts = func() map[Cast]*Routine {
	casts := map[Cast]*Routine{}
	for _, from := range []chip.Format{chip.F32, chip.Int32, chip.UInt32} {
		for _, to := range []chip.Format{chip.F32, chip.BF16, chip.F16, chip.Int32, chip.UInt32, chip.UInt16, chip.UInt8} {
			casts[Cast{from, to}] = newRoutine(1, 0, kindOf(from), kindOf(to), Cast{from, to}.body)
		}
	}
	return casts
}()

func kindOf(format chip.Format) Kind { return lo.Ternary(format.IsInteger(), Integers, Floats) }

func (c Cast) body(p precision, x, _, _ value) value {
	if c.To.IsInteger() {
		if c.From == chip.F32 {
			return p.ifNaN(x, zero, toInteger(x, c.To))
		}
		if width := 8 * c.To.ElementBytes(); width < 32 {
			return x.And(bits(1<<width - 1))
		}
		return x
	}
	switch c.From {
	case chip.Int32: // the least int32 is its own magnitude, as if it were minus zero
		x = magnitude(x).IfNegative(float(math.MinInt32), magnitude(x).ToFloat().WithSign(x))
	case chip.UInt32:
		x = x.Shift(integer(-16)).ToFloat().Mul(float(1 << 16)).Add(x.And(bits(0xffff)).ToFloat())
	}
	switch {
	case p.wide && c.To == chip.BF16:
		return p.ifNaN(x, notANumber, x.ToBF16())
	case p.wide && c.To == chip.F16:
		return p.ifNaN(x, notANumber, x.AddInt(halfRounding).And(bits(0xffffe000)))
	}
	return x
}

func toInteger(x value, to chip.Format) value {
	exponent := x.Exponent()
	size := x.And(bits(0x7fffff)).Or(bits(0x800000)).Shift(exponent.SubInt(integer(150)))
	size = ifBelow(exponent, integer(127), zero, size)
	if to == chip.Int32 {
		return ifBelow(exponent, integer(127+31), x.IfNegative(zero.SubInt(size), size), x.IfNegative(integer(math.MinInt32), integer(math.MaxInt32)))
	}
	width := 8 * to.ElementBytes()
	return x.IfNegative(zero, ifBelow(exponent, integer(int32(127+width)), size, bits(uint32(uint64(1)<<width-1))))
}
