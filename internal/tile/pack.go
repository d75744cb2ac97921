package tile

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// Pack stores a tile of DST.
func (e *Engine) Pack(page Page, dst *Tile) {
	switch page.Format {
	case chip.BF16:
		convert(elementsOf[uint16](page), dst[:], vector.PackBF16, func(x uint32) uint16 { return uint16(roundToBF16(x) >> 16) })
	case chip.F16:
		convert(elementsOf[uint16](page), dst[:], lo.Ternary(e.WideDST, vector.PackF16, vector.PackNarrowF16), e.toHalf)
	case chip.F32:
		if e.WideDST {
			copy(page.Bytes, View[byte](dst[:]))
		} else {
			convert(elementsOf[uint32](page), dst[:], vector.PackNarrowF32, func(x uint32) uint32 { return flushed(dropNaN(x)) })
		}
	case chip.Bfp8, chip.Bfp4:
		packBlocks(page, dst)
	case chip.UInt16:
		convert(elementsOf[uint16](page), dst[:], vector.PackUInt16, func(x uint32) uint16 { return uint16(x) })
	case chip.UInt8:
		convert(elementsOf[uint8](page), dst[:], vector.PackUInt8, func(x uint32) uint8 { return uint8(min(max(int32(x), 0), 255)) })
	case chip.Int32, chip.UInt32:
		copy(page.Bytes, View[byte](dst[:]))
	}
}

// roundToBF16 rounds ties away from zero, and turns NaN into infinity.
func roundToBF16(x uint32) uint32 { return flushed((dropNaN(x) + 0x8000) & bf16Mask) }

// toHalf cuts off the low bits. From a wide DST, the binade below f16's range leaves its fraction behind, and zero its sign.
func (m Mode) toHalf(x uint32) uint16 {
	if !m.WideDST {
		x = flushed(x)
	}
	magnitude := min(max(x&^signBit, halfRebias<<fractionBits), halfMax)
	return uint16(x&signBit>>16 | (magnitude>>13 - halfRebias<<10))
}
