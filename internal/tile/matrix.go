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
	kept := int32(7)
	if m.WideDST {
		kept = fractionBits
	}
	sign, magnitude := uint32(sum)&signBit, max(sum, -sum)
	point := int32(bits.Len32(uint32(magnitude))) - 1
	rounded := nearest(magnitude, max(point-kept, 0)) << max(kept-point, 0) << (fractionBits - kept)
	// The hidden bit carries into the exponent field, as does a fraction that rounded up.
	encoded := int64(exponent+point-fractionBits-1)<<fractionBits + int64(rounded)
	if encoded < hiddenBit {
		return 0
	}
	return sign | uint32(min(encoded, infinity))
}

// product multiplies one slice of each significand. The phases take SrcA's top 5 bits or
// its next 5, and SrcB's top 7 bits or its last 4. Units is a magnitude.
func product(a, b uint32, phase chip.Fidelity) term {
	x, y := significand(a, termPoint), significand(b, termPoint)
	exponent := exponentOf(a) + exponentOf(b) - exponentBias
	if x == 0 || y == 0 {
		return term{}
	}
	if phase&1 == 0 {
		x >>= 6
	} else {
		x, exponent = x>>1&31, exponent-5
	}
	if phase&2 == 0 {
		y >>= 4
	} else {
		y, exponent = y&15<<3, exponent-7
	}
	return term{x * y, exponent}
}

// sumOfProducts aligns each product to the largest, and adds them. A sum whose exponent underflows is dropped.
func sumOfProducts(a, b []uint32, phase chip.Fidelity) term {
	var products [groupSize]term
	var sum term
	for i := range a {
		products[i] = product(a[i], b[i], phase)
		sum.exponent = max(sum.exponent, products[i].exponent)
	}
	if sum.exponent == 0 {
		return term{}
	}
	for i := range a {
		sum.units += withSign(nearest(products[i].units, sum.exponent-products[i].exponent), a[i]^b[i])
	}
	return sum
}

// Add sets dst to a + b.
func (e *Engine) Add(dst *Tile, a, b Page) { e.addSigned(dst, a, b, 0) }

// Sub sets dst to a - b.
func (e *Engine) Sub(dst *Tile, a, b Page) { e.addSigned(dst, a, b, signBit) }

func (e *Engine) addSigned(dst *Tile, a, b Page, flip uint32) {
	e.unpack(&e.srcA, a)
	e.unpack(&e.srcB, b)
	for i := range dst {
		x, y := e.srcA[i], e.srcB[i]^flip
		top := max(exponentOf(x), exponentOf(y))
		aligned := func(v uint32) int32 { return withSign(nearest(significand(v, termPoint), top-exponentOf(v)), v) }
		dst[i] = e.accumulate(0, term{aligned(x) + aligned(y), top}, term{})
	}
}

// Mul adds the products of a's and b's elements to dst.
func (e *Engine) Mul(dst *Tile, a, b Page) {
	e.unpack(&e.srcA, a)
	e.unpack(&e.srcB, b)
	for i := range dst {
		for phase := range e.Fidelity {
			dst[i] = e.accumulate(dst[i], sumOfProducts(e.srcA[i:i+1], e.srcB[i:i+1], phase), term{})
		}
	}
}

// Matmul adds the matrix product left x right to dst.
func (e *Engine) Matmul(dst *Tile, left, right Page) {
	e.unpack(&e.srcB, left)
	e.unpack(&e.srcA, right)
	var rows, cols [chip.TileSide][chip.TileSide]uint32
	for i := range chip.TileSide {
		for k := range chip.TileSide {
			rows[i][k], cols[i][k] = e.srcB[Index(i, k)], e.srcA[Index(k, i)]
		}
	}
	for row := range chip.TileSide {
		for col := range chip.TileSide {
			sum, a, b := &dst[Index(row, col)], cols[col][:], rows[row][:]
			for phase := range e.Fidelity {
				for k := 0; k < chip.TileSide; k += chip.FaceSide {
					mid, end := k+groupSize, k+chip.FaceSide
					*sum = e.accumulate(*sum, sumOfProducts(a[k:mid], b[k:mid], phase), sumOfProducts(a[mid:end], b[mid:end], phase))
				}
			}
		}
	}
}
