package tile

import (
	"math/bits"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// A tile in a block format is an exponent for each block, and then a code for each element: a sign
// and a magnitude with one bit before its point. A Bfp4 code is the top half of a Bfp8 code.
const (
	blockSize  = chip.FaceSide
	blocks     = chip.TileElements / blockSize
	codeSign   = 0x80
	codePoint  = 6
	bfp4Unused = 4 // the low bits of a code that Bfp4 lacks
)

// onVectors runs the function for the page's format, and reports whether the processor allows it.
func onVectors(t *Tile, page Page, bfp8, bfp4 func(*[chip.TileElements]uint32, []byte)) bool {
	switch {
	case !vector.Enabled:
		return false
	case page.Format == chip.Bfp8:
		bfp8(t.words(), page.Bytes[:chip.Bfp8.TileBytes()])
	default:
		bfp4(t.words(), page.Bytes[:chip.Bfp4.TileBytes()])
	}
	return true
}

func decodeBlocks(t *Tile, page Page) {
	if onVectors(t, page, vector.DecodeBfp8, vector.DecodeBfp4) {
		return
	}
	exponents, codes := page.Bytes[:blocks], page.Bytes[blocks:]
	for i := range t {
		if page.Format == chip.Bfp8 {
			t[i] = decodeCode(codes[i], exponents[i/blockSize])
		} else {
			t[i] = decodeCode(codes[i/2]>>(i%2*4)<<bfp4Unused, exponents[i/blockSize])
		}
	}
}

// decodeCode reads minus zero as minus infinity. An exponent that normalizing takes below zero wraps round.
func decodeCode(code, exponent uint8) uint32 {
	switch code {
	case 0:
		return 0
	case codeSign:
		return signBit | infinity
	}
	magnitude := code &^ codeSign
	point := bits.Len8(magnitude) - 1
	exponent -= uint8(codePoint - point)
	return uint32(code&codeSign)<<24 | uint32(exponent)<<fractionBits | uint32(magnitude)<<(fractionBits-point)&(hiddenBit-1)
}

// encodeBlocks gives each block its largest exponent. Scale says how an element's significand, to be shifted right so far, becomes a magnitude.
func encodeBlocks(page Page, t *Tile, scale func(significand, shift int32) int32) {
	exponents, codes := page.Bytes[:blocks], page.Bytes[blocks:page.Format.TileBytes()]
	clear(codes)
	for block := range blocks {
		var shared int32
		for _, x := range t[block*blockSize:][:blockSize] {
			shared = max(shared, exponentOf(x))
		}
		exponents[block] = uint8(shared)
		for i := block * blockSize; i < (block+1)*blockSize; i++ {
			shift := min(shared-exponentOf(t[i])+fractionBits-codePoint, 30)
			code := uint8(min(scale(significand(t[i], fractionBits), shift), codeSign-1))
			if page.Format == chip.Bfp4 {
				code &^= 1<<bfp4Unused - 1
			}
			if code != 0 {
				code |= uint8(t[i]>>24) & codeSign
			}
			if page.Format == chip.Bfp8 {
				codes[i] = code
			} else {
				codes[i/2] |= code >> bfp4Unused << (i % 2 * 4)
			}
		}
	}
}

// packBlocks rounds twice, ties away from zero: to seven bits, and then to the shared exponent. Bfp4 cuts the result short.
func packBlocks(page Page, dst *Tile) {
	if onVectors(dst, page, vector.PackBfp8, vector.PackBfp4) {
		return
	}
	var rounded Tile
	for i, x := range dst {
		rounded[i] = (dropNaN(x) + 0x10000) & 0xfffe0000
	}
	encodeBlocks(page, &rounded, nearest)
}

// roundBlocks is the host's encoding: one rounding, ties to even.
func roundBlocks(page Page, t *Tile) {
	switch {
	case onVectors(t, page, vector.FromHostBfp8, vector.FromHostBfp4):
	case page.Format == chip.Bfp8:
		encodeBlocks(page, t, nearestEven)
	default:
		encodeBlocks(page, t, func(n, shift int32) int32 { return nearestEven(n, min(shift+bfp4Unused, 30)) << bfp4Unused })
	}
}
