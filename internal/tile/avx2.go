package tile

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// This file drives package vector's arithmetic. The definitions are in matrix.go, products.go and adder.go.

// vectorAdder is the functions for one kind of DST.
type vectorAdder struct {
	add, addTo func(dst, x, y *[chip.TileElements]uint32, flip, floor, faulty uint32)
	mul        func(dst, x, y *[chip.TileElements]uint32, xShift, yShift, yMask, bias, floor, faulty uint32)
	addTerms   func(dst *[bandSize]uint32, p, q *groupSums, groups, phase int, bias, faulty uint32)
}

var (
	bf16Adder   = vectorAdder{vector.AddBF16, vector.AddToBF16, vector.MulBF16, vector.AddTermsBF16}
	halfAdder   = vectorAdder{vector.AddF16, vector.AddToF16, vector.MulF16, vector.AddTermsF16}
	singleAdder = vectorAdder{vector.AddF32, vector.AddToF32, vector.MulF32, vector.AddTermsF32}

	productsAt = [...]func(sums *groupSums, right, left *sliced, rows int, floor, underflow uint32){
		chip.LoFi: vector.Products1, chip.HiFi2: vector.Products2, chip.HiFi3: vector.Products3, chip.HiFi4: vector.Products4,
	}
)

// A matmul works on a band of 8 rows of a face at a time, so that its sums stay in the cache.
const (
	bandRows = 8
	bandSize = bandRows * chip.FaceSide
)

type (
	sliced    = [4][16]int16
	groupSums = [1 + chip.HiFi4][bandSize]int32
)

type matmulScratch struct {
	right [chip.TileElements / chip.FaceSide]sliced
	left  [chip.TileElements / groupSize]sliced
	sums  [chip.TileSide / groupSize]groupSums
}

func (m Mode) vectorAdder() *vectorAdder {
	switch {
	case m.WideDST:
		return &singleAdder
	case m.Half:
		return &halfAdder
	}
	return &bf16Adder
}

func (m Mode) faultySum() uint32 { return uint32(m.adder().faulty) }

// productFloor is the adder's floor, as a sum of two exponents.
func (m Mode) productFloor() uint32 { return uint32(m.adder().floor + exponentBias) }

func phaseBias(phase chip.Fidelity) uint32 { return uint32(exponentBias + phaseDrop(phase)) }

func (t *Tile) words() *[chip.TileElements]uint32 { return (*[chip.TileElements]uint32)(t) }

func (m Mode) addVectors(dst, a, b *Tile, flip uint32, accumulate bool) {
	add := m.vectorAdder().add
	if accumulate {
		add = m.vectorAdder().addTo
	}
	add(dst.words(), a.words(), b.words(), flip, uint32(m.adder().floor), m.faultySum())
}

func (m Mode) mulVectors(dst, a, b *Tile) {
	for phase := range m.Fidelity {
		aShift, bShift, bMask := uint32(19), uint32(17), uint32(127)
		if phase&1 != 0 {
			aShift = 14
		}
		if phase&2 != 0 {
			bShift, bMask = 10, 15<<3
		}
		m.vectorAdder().mul(dst.words(), a.words(), b.words(), aShift, bShift, bMask, phaseBias(phase), m.productFloor(), m.faultySum())
	}
}

func (e *Engine) matmulVectors(dst, left, right *Tile) {
	s, adder, products := &e.matmul, e.vectorAdder(), productsAt[e.Fidelity]
	floor, underflow, faulty := e.productFloor(), uint32(exponentBias+e.dstPrecision().underflow), e.faultySum()
	vector.SliceRight(&s.right, right.words())
	vector.SliceLeft(&s.left, left.words(), len(s.left))
	for col := 0; col < chip.TileSide; col += chip.FaceSide {
		for row := 0; row < chip.TileSide; row += bandRows {
			for group := range s.sums {
				k := group * groupSize
				products(&s.sums[group], &s.right[Index(k, col)/chip.FaceSide], &s.left[Index(row, k)/groupSize], bandRows, floor, underflow)
			}
			band := (*[bandSize]uint32)(dst[Index(row, col):])
			for phase := range e.Fidelity {
				adder.addTerms(band, &s.sums[0], &s.sums[1], bandSize/groupSize, int(phase), phaseBias(phase), faulty)
				adder.addTerms(band, &s.sums[2], &s.sums[3], bandSize/groupSize, int(phase), phaseBias(phase), faulty)
			}
		}
	}
}
