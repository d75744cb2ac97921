package tile

import (
	"math"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// The host converts as IEEE 754 does, which the chip does not: it rounds to nearest, ties to even, and keeps NaN.

// FromHost stores float32 bits in a floating-point format. For a block format they must be a whole tile.
func FromHost(page Page, values []uint32) {
	switch page.Format {
	case chip.BF16:
		convert(View[uint16](page.Bytes)[:len(values)], values, vector.FromHostBF16, hostBF16)
	case chip.F16:
		convert(View[uint16](page.Bytes)[:len(values)], values, vector.FromHostF16, hostHalf)
	case chip.Bfp8, chip.Bfp4:
		roundBlocks(page, (*Tile)(values))
	default:
		copy(page.Bytes, View[byte](values))
	}
}

// ToHost is the inverse of FromHost.
func ToHost(values []uint32, page Page) {
	switch page.Format {
	case chip.BF16:
		convert(values, View[uint16](page.Bytes), vector.ToHostBF16, fromBF16)
	case chip.F16:
		convert(values, View[uint16](page.Bytes), vector.ToHostF16, hostSingle)
	case chip.Bfp8, chip.Bfp4:
		decodeBlocks((*Tile)(values), page)
	default:
		copy(View[byte](values), page.Bytes)
	}
}

// nearestEven is n / 2^shift, with ties rounded to even.
func nearestEven(n, shift int32) int32 { return (n + 1<<(shift-1) - 1 + n>>shift&1) >> shift }

const quietBit = hiddenBit >> 1

func hostBF16(x uint32) uint16 {
	if x&^signBit > infinity {
		return uint16((x | quietBit) >> 16)
	}
	return uint16(x&signBit>>16) | uint16(nearestEven(int32(x&^signBit), 16))
}

func hostHalf(x uint32) uint16 {
	const halfInfinity = 0x7c00
	sign, magnitude := uint16(x&signBit>>16), int32(x&^signBit)
	switch exponent := exponentOf(x); {
	case magnitude > infinity:
		return sign | halfInfinity | uint16((x|quietBit)>>13&0x3ff)
	case exponent <= halfRebias:
		return sign | uint16(nearestEven(significand(x, fractionBits), min(14+halfRebias-exponent, 30)))
	}
	return sign | uint16(min(nearestEven(magnitude-halfRebias<<fractionBits, 13), halfInfinity))
}

func hostSingle(h uint16) uint32 {
	sign, fraction := uint32(h&0x8000)<<16, uint32(h&0x3ff)
	switch exponent := h >> 10 & 31; {
	case exponent == 0:
		return sign | math.Float32bits(float32(fraction)/(1<<24))
	case exponent < 31:
		return fromHalf(h)
	case fraction == 0:
		return sign | infinity
	}
	return sign | infinity | quietBit | fraction<<13
}
