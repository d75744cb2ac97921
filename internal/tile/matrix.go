package tile

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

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
	adder := e.adder()
	for i := range dst {
		x, y, start := a[i], b[i]^flip, uint32(0)
		if accumulate {
			start = dst[i]
		}
		top := max(exponentOf(x), exponentOf(y), adder.floor)
		aligned := func(v uint32) int32 { return withSign(nearest(significand(v, termPoint), top-exponentOf(v)), v) }
		dst[i] = adder.accumulate(start, term{aligned(x) + aligned(y), top}, term{})
	}
}

// MulTiles adds the products of SrcA's and SrcB's elements to dst.
func (e *Engine) MulTiles(dst, a, b *Tile) {
	if vector.Enabled {
		e.mulVectors(dst, a, b)
		return
	}
	adder := e.adder()
	for i := range dst {
		dst[i] = adder.addProducts(dst[i], []factor{factorA(a[i])}, []factor{factorB(b[i])})
	}
}

// MatmulTiles adds the matrix product left x right to dst. Left is in SrcB, and right in SrcA.
func (e *Engine) MatmulTiles(dst, left, right *Tile) {
	if vector.Enabled {
		e.matmulVectors(dst, left, right)
		return
	}
	var rows, cols [chip.TileSide][chip.TileSide]factor
	for i := range chip.TileSide {
		for k := range chip.TileSide {
			rows[i][k], cols[i][k] = factorB(left[Index(i, k)]), factorA(right[Index(k, i)])
		}
	}
	adder := e.adder()
	for row := range chip.TileSide {
		for col := range chip.TileSide {
			sum := &dst[Index(row, col)]
			*sum = adder.addProducts(*sum, cols[col][:], rows[row][:])
		}
	}
}
