package dsl

import (
	"math/bits"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

// SumWithin sets each element of slot x to the sum of its row, its column or the whole tile.
// Unlike [DST.ReduceSum], it adds in float32, and its result needs no broadcast.
// For a whole tile it sums the columns first, and a 16-bit DST rounds those sums.
func (d *DST) SumWithin(grain Grain, x Integer) *DST {
	return d.within(sfpu.Reduction{Grain: grain}, x)
}

// MaxWithin sets each element of slot x to the largest of its row, its column or the whole tile.
func (d *DST) MaxWithin(grain Grain, x Integer) *DST {
	return d.within(sfpu.Reduction{Grain: grain, Max: true}, x)
}

// SumWithinInt is [DST.SumWithin] for integers.
func (d *DST) SumWithinInt(grain Grain, x Integer) *DST {
	return d.within(sfpu.Reduction{Grain: grain, Integers: true}, x)
}

// MaxWithinInt is [DST.MaxWithin] for integers.
func (d *DST) MaxWithinInt(grain Grain, x Integer) *DST {
	return d.within(sfpu.Reduction{Grain: grain, Max: true, Integers: true}, x)
}

func (d *DST) within(reduction sfpu.Reduction, x Integer) *DST {
	reduction.Grain = d.grain(reduction.Grain)
	k := d.use()
	for _, op := range reduction.NewOps(k.b.Pos, k.integer(x)) {
		k.b.Append(op)
	}
	return d
}

// ArgMaxOptions change what [DST.ArgMax] does. The zero value takes all 32 rows of a tile.
type ArgMaxOptions struct {
	// Rows is how many rows take part, if not all.
	Rows int
	// RowMajor says that the slots hold 32 rows of 32 elements that were never tilized.
	RowMajor bool
	// Chunk, if set, makes the result that of all the calls since one whose Chunk was 0.
	// It is kept in the slots after the values and after the indices.
	Chunk Integer
}

// ArgMax brings the largest value of each column to the first row, and its index with it; of equal values, the earliest.
// The values are floats; the indices may be anything. The other rows are left in no particular order.
func (d *DST) ArgMax(values, indices Integer, options ArgMaxOptions) *DST {
	def, chunk := ttkernel.MaxReduceTileWithIndices, options.Chunk
	if options.RowMajor {
		def = ttkernel.MaxReduceWithIndices
	}
	if chunk == nil {
		chunk = 0
	}
	op := d.call(def, values, indices, chunk)
	op.Attrs.Set("accumulate", ir.Bool(options.Chunk != nil))
	if options.Rows != 0 {
		op.Attrs.Set("num_rows", ir.Int32(options.Rows))
	}
	return d
}

// Direction is the order of a sort: [Descending], [Ascending], or an [Int] that is one of them.
type Direction = Integer

// The directions.
const (
	Descending = 0
	Ascending  = 1
)

// SortRuns sorts each column in runs of a length: 2, 4 and so on up to 64. The first run goes in
// the given direction, and the others alternate. Equal values come in no particular order.
//
// Like the other steps of top-k, it takes 64 rows of floats in two slots from first on, and moves their indices in the two after those.
func (d *DST) SortRuns(first Integer, length int, direction Direction) *DST {
	if length < 2 || length > 2*chip.TileSide || length&(length-1) != 0 {
		d.use().fail(diag.BadCount, "a run's length must be a power of two from 2 to 64, not %d", length)
	}
	return d.then(ttkernel.TopKLocalSort, first, direction, bits.TrailingZeros(uint(length))-1, 0)
}

// MergeRuns takes pairs of sorted runs of length k and opposite directions, and leaves the k largest of each pair in its first run.
// The two are k<<round rows apart, or one in each slot if that is nearer.
func (d *DST) MergeRuns(first, round Integer, k int) *DST {
	return d.then(ttkernel.TopKMerge, first, round, k)
}

// RebuildRuns sorts the runs that [DST.MergeRuns] has left, in alternate directions, ready for the next round.
func (d *DST) RebuildRuns(first, round Integer, k int, direction Direction) *DST {
	return d.then(ttkernel.TopKRebuild, first, direction, round, k, bits.TrailingZeros(uint(k)), 0)
}
