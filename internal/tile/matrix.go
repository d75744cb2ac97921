package tile

import (
	"math/bits"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// The matrix unit is not IEEE. It works in fixed point: terms are shifted to the largest
// exponent among them and added as integers. Exponent 255 is a number like any other.

// term stands for units x 2^(exponent - exponentBias - termPoint).
type term struct{ units, exponent int32 }

const (
	termPoint = 10 // fraction bits of a source value, and of a product of two slices
	groupSize = 8  // products that are aligned and summed together
)

// nearest is n / 2^shift, with ties rounded up.
func nearest(n, shift int32) int32 {
	shift = min(shift, 30)
	return (n + 1<<shift>>1) >> shift
}

func withSign(magnitude int32, x uint32) int32 {
	if x&signBit != 0 {
		return -magnitude
	}
	return magnitude
}

// significand is a number's fraction and hidden bit, cut to so many fraction bits.
func significand(x uint32, point int) int32 {
	if exponentOf(x) == 0 {
		return 0
	}
	return int32(x&(hiddenBit-1)|hiddenBit) >> (fractionBits - point)
}

// accumulate adds two terms to a value of DST.
func (m Mode) accumulate(dst uint32, p, q term) uint32 {
	const guardBits = fractionBits - termPoint // a narrow DST's adder does without them
	top := max(exponentOf(dst), p.exponent, q.exponent)
	aligned := func(units, exponent int32) int32 {
		units = nearest(units, top-exponent)
		if !m.WideDST {
			units = nearest(units, guardBits) << guardBits
		}
		return units
	}
	sum := withSign(aligned(significand(dst, fractionBits), exponentOf(dst)), dst) +
		aligned(p.units<<guardBits, p.exponent) + aligned(q.units<<guardBits, q.exponent)
	if sum == -1 && m.Arch == chip.Wormhole { // its count of leading sign bits overflows
		sum = -1 << 27
	}
	return m.encode(sum, top)
}

// encode rounds sum x 2^(exponent - exponentBias - fractionBits) to DST's precision, ties away from zero.
func (m Mode) encode(sum, exponent int32) uint32 {
	if sum == 0 {
		return 0
	}
	dst := m.dstPrecision()
	kept := fractionBits - int32(bits.TrailingZeros32(dst.mask))
	sign, magnitude := uint32(sum)&signBit, max(sum, -sum)
	point := int32(bits.Len32(uint32(magnitude))) - 1
	rounded := nearest(magnitude, max(point-kept, 0)) << max(kept-point, 0) << (fractionBits - kept)
	// The hidden bit carries into the exponent field, as does a fraction that rounded up.
	encoded := int64(exponent+point-fractionBits-1)<<fractionBits + int64(rounded)
	if encoded>>fractionBits <= int64(dst.underflow) {
		return 0
	}
	return sign | uint32(min(encoded, int64(dst.limit)))
}

// zeroExponent is the least exponent of a term. Only f16 operands with a wide DST make it more
// than zero: then even a term that is zero rounds away the low bits of a tiny value in DST.
func (m Mode) zeroExponent(phase chip.Fidelity) int32 {
	if !m.Half || !m.WideDST {
		return 0
	}
	return 2*halfRebias - exponentBias - phaseDrop(phase)
}

// phaseDrop is how many bits below the operands' own product a phase's product lies.
func phaseDrop(phase chip.Fidelity) int32 { return int32(phase&1*5 + phase>>1*7) }

// product multiplies one slice of each significand. The phases take SrcA's top 5 bits or
// its next 5, and SrcB's top 7 bits or its last 4. Units is a magnitude.
func product(a, b uint32, phase chip.Fidelity) term {
	x, y := significand(a, termPoint), significand(b, termPoint)
	exponent := exponentOf(a) + exponentOf(b) - exponentBias - phaseDrop(phase)
	if x == 0 || y == 0 {
		return term{}
	}
	if phase&1 == 0 {
		x >>= 6
	} else {
		x = x >> 1 & 31
	}
	if phase&2 == 0 {
		y >>= 4
	} else {
		y = y & 15 << 3
	}
	return term{x * y, exponent}
}

// sumOfProducts aligns each product to the largest, and adds them. A sum whose exponent underflows is dropped.
func (m Mode) sumOfProducts(a, b []uint32, phase chip.Fidelity) term {
	var products [groupSize]term
	sum := term{exponent: m.zeroExponent(phase)}
	for i := range a {
		products[i] = product(a[i], b[i], phase)
		sum.exponent = max(sum.exponent, products[i].exponent)
	}
	if sum.exponent <= m.dstPrecision().underflow {
		return term{}
	}
	for i := range a {
		sum.units += withSign(nearest(products[i].units, sum.exponent-products[i].exponent), a[i]^b[i])
	}
	return sum
}

// Add sets dst to a + b.
func (e *Engine) Add(dst *Tile, a, b Page) {
	e.unpackBoth(a, b)
	if a.Format.IsInteger() {
		e.addIntegers(dst)
	} else {
		e.AddTiles(dst, &e.srcA, &e.srcB, false, false)
	}
}

// Sub sets dst to a - b.
func (e *Engine) Sub(dst *Tile, a, b Page) {
	e.unpackBoth(a, b)
	e.AddTiles(dst, &e.srcA, &e.srcB, true, false)
}

// Mul adds the products of a's and b's elements to dst.
func (e *Engine) Mul(dst *Tile, a, b Page) {
	e.unpackBoth(a, b)
	if a.Format.IsInteger() {
		e.mulIntegers(dst)
	} else {
		e.MulTiles(dst, &e.srcA, &e.srcB)
	}
}

// Matmul adds the matrix product left x right to dst.
func (e *Engine) Matmul(dst *Tile, left, right Page) {
	e.unpackBoth(right, left)
	if left.Format.IsInteger() {
		e.matmulIntegers(dst)
	} else {
		e.MatmulTiles(dst, &e.srcB, &e.srcA)
	}
}

func (e *Engine) unpackBoth(a, b Page) {
	e.Unpack(&e.srcA, a)
	e.Unpack(&e.srcB, b)
}

// AddTiles sets dst to the sum or the difference of two source registers, or adds that to it.
func (e *Engine) AddTiles(dst, a, b *Tile, subtract, accumulate bool) {
	var flip uint32
	if subtract {
		flip = signBit
	}
	if vector.Enabled {
		e.addVectors(dst, a, b, flip, accumulate)
		return
	}
	for i := range dst {
		x, y, start := a[i], b[i]^flip, uint32(0)
		if accumulate {
			start = dst[i]
		}
		top := max(exponentOf(x), exponentOf(y), e.zeroExponent(0))
		aligned := func(v uint32) int32 { return withSign(nearest(significand(v, termPoint), top-exponentOf(v)), v) }
		dst[i] = e.accumulate(start, term{aligned(x) + aligned(y), top}, term{})
	}
}

// MulTiles adds the products of SrcA's and SrcB's elements to dst.
func (e *Engine) MulTiles(dst, a, b *Tile) {
	if vector.Enabled {
		e.mulVectors(dst, a, b)
		return
	}
	for i := range dst {
		for phase := range e.Fidelity {
			dst[i] = e.accumulate(dst[i], e.sumOfProducts(a[i:i+1], b[i:i+1], phase), term{})
		}
	}
}

// MatmulTiles adds the matrix product left x right to dst. Left is in SrcB, and right in SrcA.
func (e *Engine) MatmulTiles(dst, left, right *Tile) {
	if vector.Enabled {
		e.matmulVectors(dst, left, right)
		return
	}
	var rows, cols [chip.TileSide][chip.TileSide]uint32
	for i := range chip.TileSide {
		for k := range chip.TileSide {
			rows[i][k], cols[i][k] = left[Index(i, k)], right[Index(k, i)]
		}
	}
	for row := range chip.TileSide {
		for col := range chip.TileSide {
			sum, a, b := &dst[Index(row, col)], cols[col][:], rows[row][:]
			for phase := range e.Fidelity {
				for k := 0; k < chip.TileSide; k += chip.FaceSide {
					mid, end := k+groupSize, k+chip.FaceSide
					*sum = e.accumulate(*sum, e.sumOfProducts(a[k:mid], b[k:mid], phase), e.sumOfProducts(a[mid:end], b[mid:end], phase))
				}
			}
		}
	}
}
