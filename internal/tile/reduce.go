package tile

import "github.com/tilewright/tilewright/chip"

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
	out, in, scale := dst.faces(), e.srcA.faces(), e.srcB.faces()
	if r.Max && !allOnes(scale) {
		return false
	}
	start := func(row *faceRow) *faceRow {
		if r.Max && empty {
			*row = filled(lowest)
		}
		return row
	}
	var turned face
	carried := e.carriedPrecision(page.Format, scaler.Format)
	switch r.Grain {
	case chip.PerColumn:
		for top := range 2 {
			results := start(&out[top][0])
			e.pool(results, r, &in[top], &scale[top][0])
			e.pool(results, r, &in[top+2], &scale[top+2][0])
		}
	case chip.PerRow:
		for left := 0; left < len(in); left += 2 {
			results := start(&out[left][0])
			for i := left; i < left+2; i++ {
				turned.transposeOf(&in[i])
				e.pool(results, r, &turned, &scale[i][0])
			}
			for i, x := range results {
				results[i] = limited(carried.of(x), infinity)
				out[left][i][0] = results[i]
			}
		}
	default:
		results := start(&out[0][0])
		empty = true
		columns := start(&out[0][workingRow])
		for i := range in {
			e.pool(columns, r, &in[i], &scale[i][0])
		}
		for i, x := range columns {
			turned[i][0] = carried.of(x)
		}
		*columns = faceRow{}
		e.pool(results, r, &turned, &scale[3][0])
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

// pool takes each column of a face into an element of results.
func (e *Engine) pool(results *faceRow, r Reduction, in *face, scale *faceRow) {
	if r.Max {
		poolMax(results, in)
		return
	}
	var columns face
	columns.transposeOf(in)
	for i := range results {
		a, b := columns[i][:], scale[:]
		for phase := range e.Fidelity {
			results[i] = e.accumulate(results[i], e.sumOfProducts(a[:groupSize], b[:groupSize], phase), e.sumOfProducts(a[groupSize:], b[groupSize:], phase))
		}
	}
}

// poolMax compares signs and magnitudes, so a NaN lies beyond the infinity of its sign.
func poolMax(results *faceRow, in *face) {
	ordered := func(x uint32) uint32 { return x ^ uint32(int32(x)>>31)>>1 } // its own inverse
	for i, x := range results {
		best := int32(ordered(x & tf32Mask))
		for row := range in {
			best = max(best, int32(ordered(in[row][i])))
		}
		results[i] = ordered(uint32(best))
	}
}

func allOnes(scale *[4]face) bool {
	ones := filled(one)
	return scale[0][0] == ones && scale[1][0] == ones && scale[2][0] == ones && scale[3][0] == ones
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
