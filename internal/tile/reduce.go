package tile

import (
	"unsafe"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// The matrix unit can only pool the columns of one face into a row of DST. A reduction is made of such steps,
// and leaves its working in the slot: only the elements of its grain are results.

// Reduction is how a tile is reduced.
type Reduction struct {
	Grain chip.Grain
	Max   bool // or else the sum of each element times the scaler's
}

const (
	lowest     = ^uint32(0) // what an empty row of DST is to a maximum
	one        = exponentBias << fractionBits
	workingRow = 4 // where a reduction to one value gathers the columns
)

// Reduce takes a page into the result that dst holds, unless dst is empty. It returns false for a maximum whose scaler is not 1.
func (e *Engine) Reduce(dst *Tile, empty bool, r Reduction, page, scaler Page) bool {
	e.Unpack(&e.srcA, page)
	e.Unpack(&e.srcB, scaler)
	out, in, scales := dst.faces(), e.srcA.faces(), e.srcB.faces()
	for i := range scales { // only a face's first row counts, so bring those together
		if scales[0][i] = scales[i][0]; r.Max && scales[0][i] != filled(one) {
			return false
		}
	}
	if r.Grain == chip.PerRow { // the unpacker turns each face
		for i := range in {
			turned := in[i]
			transposeFace(&in[i], &turned)
		}
	}
	// gather pools some faces into a row of DST.
	gather := func(results *faceRow, empty bool, faces ...int) *faceRow {
		if r.Max && empty {
			*results = filled(lowest)
		}
		for _, i := range faces {
			if r.Max {
				poolMax(results, &in[i])
			} else {
				e.poolSum(results, i)
			}
		}
		return results
	}
	carried := e.carriedPrecision(page.Format, scaler.Format)
	e.prepareToPool(r)
	switch r.Grain {
	case chip.PerColumn:
		gather(&out[0][0], empty, 0, 2)
		gather(&out[1][0], empty, 1, 3)
	case chip.PerRow:
		for left := 0; left < len(in); left += 2 {
			results := gather(&out[left][0], empty, left, left+1)
			for i, x := range results {
				results[i] = limited(carried.of(x), infinity)
				out[left][i][0] = results[i]
			}
		}
	default:
		for i, x := range gather(&out[0][workingRow], true, 0, 1, 2, 3) {
			in[3][i][0] = carried.of(x)
		}
		out[0][workingRow] = faceRow{}
		e.prepareToPool(r)
		gather(&out[0][0], empty, 3)
	}
	return true
}

// carriedPrecision is what is left of a row of DST that goes back through SrcB, to be turned into a column.
func (m Mode) carriedPrecision(page, scaler chip.Format) precision {
	if m.Arch == chip.Wormhole && page != chip.F32 {
		return m.sourcePrecision(page)
	}
	return m.sourcePrecision(scaler)
}

// of is cut for one number.
func (p precision) of(x uint32) uint32 {
	if exponentOf(x) <= p.underflow {
		return 0
	}
	return x & p.mask
}

func (e *Engine) prepareToPool(r Reduction) {
	if vector.Enabled && !r.Max {
		vector.SliceRight(&e.matmul.right, e.srcA.words())
		vector.SliceLeft(&e.matmul.left, e.srcB.words(), 4*chip.FaceSide/groupSize)
	}
}

// poolSum adds the product of a face's scale and that face of SrcA to results.
func (e *Engine) poolSum(results *faceRow, index int) {
	scale := &e.srcB.faces()[0][index]
	if vector.Enabled {
		const groups = chip.FaceSide / groupSize
		s := &e.matmul
		for group := range groups {
			productsAt[e.Fidelity](&s.sums[group], &s.right[index*chip.FaceSide+group*groupSize], &s.left[index*groups+group],
				1, e.productFloor(), uint32(exponentBias+e.dstPrecision().underflow))
		}
		for phase := range e.Fidelity {
			e.vectorAdder().addTerms((*[bandSize]uint32)(unsafe.Pointer(results)), &s.sums[0], &s.sums[1], groups, int(phase), phaseBias(phase), e.faultySum())
		}
		return
	}
	var column, scales [chip.FaceSide]factor
	for k, x := range scale {
		scales[k] = factorB(x)
	}
	adder := e.adder()
	for i := range results {
		for k := range column {
			column[k] = factorA(e.srcA.faces()[index][k][i])
		}
		results[i] = adder.addProducts(results[i], column[:], scales[:])
	}
}

// poolMax compares signs and magnitudes, so a NaN lies beyond the infinity of its sign.
func poolMax(results *faceRow, in *face) {
	if vector.Enabled {
		vector.PoolMax(results, in)
		return
	}
	ordered := func(x uint32) uint32 { return x ^ uint32(int32(x)>>31)>>1 } // its own inverse
	for i, x := range results {
		best := int32(ordered(x & tf32Mask))
		for row := range in {
			best = max(best, int32(ordered(in[row][i])))
		}
		results[i] = ordered(uint32(best))
	}
}

func filled(x uint32) faceRow { return faceRow{x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x} }

// Masked is a copy of a tile with zeros outside a grain, good until the engine's next call but Pack or PackAdding.
// Blackhole has one mask for all four faces, so it also lets through the same part of each of the others.
func (e *Engine) Masked(t *Tile, grain chip.Grain) *Tile {
	clear(e.srcA[:])
	for i := range t.faces() {
		to, from := &e.srcA.faces()[i], &t.faces()[i]
		switch {
		case chip.Grain(i)&grain != 0 && e.Arch == chip.Wormhole: // a face on the right, or at the bottom
		case grain == chip.PerRow:
			for row := range to {
				to[row][0] = from[row][0]
			}
		case grain == chip.PerColumn:
			to[0] = from[0]
		default:
			to[0][0] = from[0][0]
		}
	}
	return &e.srcA
}
