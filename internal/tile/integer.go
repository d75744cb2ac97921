package tile

import (
	"math"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// With uint8 operands the matrix unit is exact, but for the phases that a lower fidelity leaves out.

// SrcA's top 3 bits and SrcB's top 4 are the first phase's slices.
const aHighBits, bHighBits = 0xe0, 0xf0

// addToInteger adds to an element of DST, which the adder takes for a sign and a magnitude, and saturates.
func addToInteger(dst, n uint32) uint32 {
	switch magnitude := dst &^ signBit; {
	case dst&signBit == 0:
		return min(dst+n, math.MaxInt32)
	case magnitude > n:
		return dst - n
	default:
		return n - magnitude
	}
}

func (e *Engine) addIntegers(dst *Tile) {
	for i := range dst {
		dst[i] = e.srcA[i] + e.srcB[i]
	}
}

// integerPhases are the bits of SrcA and of SrcB that each fidelity multiplies, with neighbouring phases joined.
var integerPhases = [...][][2]uint32{
	chip.LoFi:  {{aHighBits, bHighBits}},
	chip.HiFi2: {{0xff, bHighBits}},
	chip.HiFi3: {{0xff, bHighBits}, {aHighBits, 0xff &^ bHighBits}},
	chip.HiFi4: {{0xff, 0xff}},
}

func (e *Engine) mulIntegers(dst *Tile) {
	for _, bits := range integerPhases[e.Fidelity] {
		for i := range dst {
			dst[i] = addToInteger(dst[i], (e.srcA[i]&bits[0])*(e.srcB[i]&bits[1]))
		}
	}
}

func (e *Engine) matmulIntegers(dst *Tile) {
	var sums, left, right Tile
	for _, bits := range integerPhases[e.Fidelity] {
		for i := range left {
			right[i], left[i] = e.srcA[i]&bits[0], e.srcB[i]&bits[1]
		}
		for row := 0; row < chip.TileSide; row += chip.FaceSide {
			for col := 0; col < chip.TileSide; col += chip.FaceSide {
				for k := 0; k < chip.TileSide; k += chip.FaceSide {
					multiplyFaces(sums.face(row, col), left.face(row, k), right.face(k, col))
				}
			}
		}
	}
	for i := range dst {
		dst[i] = addToInteger(dst[i], sums[i])
	}
}

type integerFace = [chip.FaceSide * chip.FaceSide]uint32

func (t *Tile) face(row, col int) *integerFace { return (*integerFace)(t[Index(row, col):]) }

func multiplyFaces(sums, left, right *integerFace) {
	if vector.Enabled {
		vector.MatmulIntegers(sums, left, right)
		return
	}
	for i := range sums {
		for k := range chip.FaceSide {
			sums[i] += left[i/chip.FaceSide*chip.FaceSide+k] * right[k*chip.FaceSide+i%chip.FaceSide]
		}
	}
}
