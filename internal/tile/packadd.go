package tile

import (
	"math"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// PackAdding packs a tile and adds it to a page of f32, bf16 or f16. Unlike the matrix unit's, this adder rounds ties to even.
func (e *Engine) PackAdding(page Page, dst *Tile) {
	packed := e.stage(page)
	e.Pack(packed, dst)
	const runs = chip.TileElements / 16
	switch {
	case page.Format == chip.F32 && vector.Enabled:
		vector.PackAddF32(page.Bytes, packed.Bytes, runs)
	case page.Format == chip.BF16 && vector.Enabled:
		vector.PackAddBF16(page.Bytes, packed.Bytes, runs)
	case page.Format == chip.F32:
		addEach(View[uint32](page.Bytes), View[uint32](packed.Bytes), addSingles)
	case page.Format == chip.BF16:
		addEach(View[uint16](page.Bytes), View[uint16](packed.Bytes), addBF16s)
	default:
		addEach(View[uint16](page.Bytes), View[uint16](packed.Bytes), addHalves)
	}
}

func addEach[T Number](sums, terms []T, add func(x, y T) T) {
	for i, x := range terms {
		sums[i] = add(sums[i], x)
	}
}

const quietNaN = infinity | hiddenBit>>1

func signedFlush(x uint32) uint32 { return flushed(x) | x&signBit }

func sumOf(x, y uint32) uint32 {
	return math.Float32bits(math.Float32frombits(x) + math.Float32frombits(y))
}

func addSingles(x, y uint32) uint32 {
	sum := sumOf(signedFlush(x), signedFlush(y))
	if sum&^signBit > infinity {
		return quietNaN
	}
	return signedFlush(sum)
}

// addBF16s takes a NaN in the page for a finite number that swamps any other. The packer itself makes none.
func addBF16s(old, added uint16) uint16 {
	x, y := uint32(old)<<16, uint32(added)<<16
	switch {
	case x&^signBit <= infinity:
	case y&^signBit == infinity:
		return added
	default:
		return uint16(limited(x, infinity) >> 16)
	}
	return uint16(nearestEvenBits(addSingles(x, y), 16))
}

// addHalves gives the largest number for an overflow, but also for most underflows, and when huge numbers cancel.
func addHalves(old, added uint16) uint16 {
	const largest = 0x7fff
	value := func(h uint16) uint32 { return fromHalf(h) | uint32(h&^largest)<<16 }
	sum := sumOf(value(old), value(added))
	sign, magnitude := uint16(sum&signBit>>16), sum&^signBit
	switch exponent := exponentOf(sum); {
	case magnitude == 0 && old&largest>>10 < 30, exponent == halfRebias:
		return sign
	case exponent < halfRebias:
		return sign | largest
	}
	return sign | uint16(min(nearestEvenBits(magnitude, 13)-halfRebias<<10, largest))
}

func nearestEvenBits(x uint32, dropped int) uint32 {
	return (x + 1<<(dropped-1) - 1 + x>>dropped&1) >> dropped
}
