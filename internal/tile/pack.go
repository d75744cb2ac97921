package tile

import (
	"encoding/binary"

	"github.com/tilewright/tilewright/chip"
)

// Pack stores a tile of DST.
func (e *Engine) Pack(page Page, dst *Tile) {
	switch page.Format {
	case chip.BF16:
		for i, x := range dst {
			binary.LittleEndian.PutUint16(page.Bytes[2*i:], uint16(roundToBF16(x)>>16))
		}
	case chip.F16:
		for i, x := range dst {
			binary.LittleEndian.PutUint16(page.Bytes[2*i:], e.toHalf(x))
		}
	case chip.F32:
		for i, x := range dst {
			if !e.WideDST {
				x = flushed(limited(x, infinity))
			}
			binary.LittleEndian.PutUint32(page.Bytes[4*i:], x)
		}
	case chip.Bfp8, chip.Bfp4:
		packBlocks(page, dst)
	case chip.UInt16:
		for i, x := range dst {
			binary.LittleEndian.PutUint16(page.Bytes[2*i:], uint16(x))
		}
	case chip.UInt8:
		for i, x := range dst {
			page.Bytes[i] = uint8(min(max(int32(x), 0), 255))
		}
	case chip.Int32, chip.UInt32:
		copy(page.Bytes, View[byte](dst[:]))
	}
}

// roundToBF16 rounds ties away from zero, and turns NaN into infinity.
func roundToBF16(x uint32) uint32 { return flushed((limited(x, infinity) + 0x8000) & bf16Mask) }

// toHalf cuts off the low bits. From a wide DST, the binade below f16's range leaves its fraction behind, and zero its sign.
func (m Mode) toHalf(x uint32) uint16 {
	if !m.WideDST {
		x = flushed(x)
	}
	magnitude := min(max(x&^signBit, halfRebias<<fractionBits), halfMax)
	return uint16(x&signBit>>16 | (magnitude>>13 - halfRebias<<10))
}
