package tile

import (
	"math/bits"

	"github.com/tilewright/tilewright/chip"
)

// The matrix unit is not IEEE. It works in fixed point: terms are shifted to the largest
// exponent among them and added as integers. Exponent 255 is a number like any other.

// term stands for units x 2^(exponent - exponentBias - termPoint).
type term struct{ units, exponent int32 }

const (
	termPoint = 10                       // fraction bits of a source value, and of a product of two slices
	guardBits = fractionBits - termPoint // a narrow DST's adder does without them
)

// nearest is n / 2^shift, with ties rounded up.
func nearest(n, shift int32) int32 {
	by := min(uint32(shift), 30)
	return (n + 1<<by>>1) >> by
}

func withSign(magnitude int32, x uint32) int32 {
	negative := int32(x) >> 31
	return magnitude ^ negative - negative
}

// significand is a number's fraction and hidden bit, cut to so many fraction bits.
func significand(x uint32, point int) int32 {
	if exponentOf(x) == 0 {
		return 0
	}
	return int32(x&(hiddenBit-1)|hiddenBit) >> (fractionBits - point)
}

// adder is the matrix unit's last stage, in one mode.
type adder struct {
	precision
	phases  chip.Fidelity
	kept    int32 // fraction bits of DST
	dropped int32 // low bits of each term
	faulty  int32 // the sum that it gets wrong, or one that cannot arise
	// floor is the least exponent of a term. Only f16 operands with a wide DST make it more than
	// zero: then even a term that is zero rounds away the low bits of a tiny value in DST.
	floor int32
}

func (m Mode) adder() adder {
	a := adder{precision: m.dstPrecision(), phases: m.Fidelity, faulty: -signBit}
	a.kept = fractionBits - int32(bits.TrailingZeros32(a.mask))
	if !m.WideDST {
		a.dropped = guardBits
	} else if m.Half {
		a.floor = 2*halfRebias - exponentBias
	}
	if m.Arch == chip.Wormhole { // its count of leading sign bits overflows
		a.faulty = -1
	}
	return a
}

func (a *adder) aligned(units, shift int32) int32 {
	return nearest(nearest(units, shift), a.dropped) << (a.dropped & 31)
}

// accumulate adds two terms to a value of DST.
func (a *adder) accumulate(dst uint32, p, q term) uint32 {
	top := max(exponentOf(dst), p.exponent, q.exponent)
	sum := withSign(a.aligned(significand(dst, fractionBits), top-exponentOf(dst)), dst) +
		a.aligned(p.units<<guardBits, top-p.exponent) + a.aligned(q.units<<guardBits, top-q.exponent)
	switch sum {
	case 0:
		return 0
	case a.faulty:
		sum <<= 27
	}
	return a.encode(sum, top)
}

// encode rounds sum x 2^(exponent - exponentBias - fractionBits) to DST's precision, ties away from zero.
func (a *adder) encode(sum, exponent int32) uint32 {
	sign, magnitude := uint32(sum)&signBit, withSign(sum, uint32(sum))
	point := int32(bits.Len32(uint32(magnitude))) - 1
	normalized := magnitude << ((29 - point) & 31)
	rounded := nearest(normalized, 29-a.kept) << ((fractionBits - a.kept) & 31)
	// The hidden bit carries into the exponent field, as does a fraction that rounded up.
	encoded := int64(exponent+point-fractionBits-1)<<fractionBits + int64(rounded)
	if encoded>>fractionBits <= int64(a.underflow) {
		return 0
	}
	return sign | uint32(min(encoded, int64(a.limit)))
}
