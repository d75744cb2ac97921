package tile

import (
	"encoding/binary"

	"github.com/tilewright/tilewright/chip"
)

// Unpack loads a source register. A float32 is cut to what the register holds, and a denormal number becomes zero.
func (e *Engine) Unpack(src *Tile, page Page) {
	switch page.Format {
	case chip.BF16:
		for i := range src {
			src[i] = flushed(uint32(binary.LittleEndian.Uint16(page.Bytes[2*i:])) << 16)
		}
	case chip.F16:
		for i := range src {
			src[i] = fromHalf(binary.LittleEndian.Uint16(page.Bytes[2*i:]))
		}
	case chip.F32:
		copy(View[byte](src[:]), page.Bytes)
		e.srcPrecision().cut(src, 0)
	case chip.Bfp8, chip.Bfp4:
		decodeBlocks(src, page)
		bf16Precision.cut(src, 0)
	case chip.UInt16:
		for i := range src {
			src[i] = uint32(binary.LittleEndian.Uint16(page.Bytes[2*i:]))
		}
	case chip.UInt8:
		for i := range src {
			src[i] = uint32(page.Bytes[i])
		}
	case chip.Int32, chip.UInt32:
		copy(View[byte](src[:]), page.Bytes)
	}
}

// Copy moves a tile into DST.
func (e *Engine) Copy(dst *Tile, page Page) {
	if page.Exact {
		copy(View[byte](dst[:]), page.Bytes)
		return
	}
	e.Unpack(dst, page)
	if e.WideDST && !page.Format.IsInteger() { // the way there is through the adder, which knows no NaN
		for i, x := range dst {
			dst[i] = limited(x, infinity)
		}
	}
}

// Store cuts float32 numbers to what DST holds, as the SFPU does when it writes them there. An underflow keeps its sign.
func (m Mode) Store(dst *Tile) { m.dstPrecision().cut(dst, signBit) }

// cut drops the bits that do not fit. Of a number that is too small, it keeps those in zeroMask.
func (p precision) cut(t *Tile, zeroMask uint32) {
	limit := p.limit
	if limit == infinity {
		limit = ^uint32(signBit) // NaN passes
	}
	for i, x := range t {
		if exponentOf(x) <= p.underflow {
			t[i] = x & zeroMask
		} else {
			t[i] = limited(x, limit) & p.mask
		}
	}
}

// fromHalf is the value of an f16 to the chip.
func fromHalf(h uint16) uint32 {
	if h&0x7c00 == 0 {
		return 0
	}
	return uint32(h&0x8000)<<16 | (uint32(h&0x7fff)+halfRebias<<10)<<13
}
