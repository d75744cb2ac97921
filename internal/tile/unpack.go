package tile

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// Unpack loads a source register. A float32 is cut to what the register holds, and a denormal number becomes zero.
func (e *Engine) Unpack(src *Tile, page Page) {
	switch page.Format {
	case chip.BF16:
		convert(src[:], elementsOf[uint16](page), vector.UnpackBF16, func(x uint16) uint32 { return flushed(fromBF16(x)) })
	case chip.F16:
		convert(src[:], elementsOf[uint16](page), vector.UnpackF16, fromHalf)
	case chip.F32:
		e.srcPrecision().cut(src, elementsOf[uint32](page), 0)
	case chip.Bfp8, chip.Bfp4:
		decodeBlocks(src, page)
		bf16Precision.cut(src, src[:], 0)
	case chip.UInt16:
		convert(src[:], elementsOf[uint16](page), vector.Widen16, func(x uint16) uint32 { return uint32(x) })
	case chip.UInt8:
		convert(src[:], elementsOf[uint8](page), vector.Widen8, func(x uint8) uint32 { return uint32(x) })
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
		convert(dst[:], dst[:], vector.DropNaN, dropNaN)
	}
}

// Store cuts float32 numbers to what DST holds, as the SFPU does when it writes them there. An underflow keeps its sign.
func (m Mode) Store(dst *Tile) { m.dstPrecision().cut(dst, dst[:], signBit) }

// cut drops the bits that do not fit. Of a number that is too small, it keeps those in zeroMask.
func (p precision) cut(t *Tile, from []uint32, zeroMask uint32) {
	limit := p.limit
	if limit == infinity {
		limit = ^uint32(signBit) // NaN passes
	}
	if vector.Enabled {
		vector.Cut(t.words(), View[byte](from[:len(t)]), p.mask, uint32(p.underflow+1)<<fractionBits, limit, zeroMask)
		return
	}
	for i, x := range from[:len(t)] {
		if exponentOf(x) <= p.underflow {
			t[i] = x & zeroMask
		} else {
			t[i] = limited(x, limit) & p.mask
		}
	}
}

func fromBF16(x uint16) uint32 { return uint32(x) << 16 }

// fromHalf is the value of an f16 to the chip.
func fromHalf(h uint16) uint32 {
	if h&0x7c00 == 0 {
		return 0
	}
	return uint32(h&0x8000)<<16 | (uint32(h&0x7fff)+halfRebias<<10)<<13
}
