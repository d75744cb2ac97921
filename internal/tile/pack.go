package tile

import (
	"encoding/binary"

	"github.com/tilewright/tilewright/chip"
)

// unpack loads a source register. It keeps 10 bits of a float32's fraction if DST is wide, and 7 if not.
func (e *Engine) unpack(src *Tile, page Page) {
	mask := uint32(bf16Mask)
	if e.WideDST {
		mask = tf32Mask
	}
	for i := range src {
		if page.Format == chip.F32 {
			src[i] = flushed(binary.LittleEndian.Uint32(page.Bytes[4*i:]) & mask)
		} else {
			src[i] = flushed(uint32(binary.LittleEndian.Uint16(page.Bytes[2*i:])) << 16)
		}
	}
}

// Copy moves a tile into DST.
func (e *Engine) Copy(dst *Tile, page Page) { e.unpack(dst, page) }

// Pack stores a tile of DST. Narrowing rounds ties away from zero, and turns NaN into infinity.
func (e *Engine) Pack(page Page, dst *Tile) {
	for i, x := range dst {
		if page.Format == chip.F32 && e.WideDST {
			binary.LittleEndian.PutUint32(page.Bytes[4*i:], x)
			continue
		}
		x = flushed((x&signBit | min(x&^signBit, infinity) + 0x8000) & bf16Mask)
		if page.Format == chip.F32 {
			binary.LittleEndian.PutUint32(page.Bytes[4*i:], x)
		} else {
			binary.LittleEndian.PutUint16(page.Bytes[2*i:], uint16(x>>16))
		}
	}
}
