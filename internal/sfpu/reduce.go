package sfpu

import (
	"sync"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

// Reduction replaces each element of a slot with the sum or the maximum of its row, its column or the whole tile.
type Reduction struct {
	Grain    chip.Grain
	Max      bool
	Integers bool
}

// NewOps makes the ops that do the reduction.
func (r Reduction) NewOps(pos diag.Pos, slot *ir.Value) []*ir.Op {
	if r.Integers && r.Grain == chip.PerTile { // which tt-mlir refuses in one op
		return append(Reduction{chip.PerColumn, r.Max, true}.NewOps(pos, slot), Reduction{chip.PerRow, r.Max, true}.NewOps(pos, slot)...)
	}
	op := ir.NewOp(lo.Ternary(r.Integers, ttkernel.SFPUReduce, ttkernel.SFPUReduceFloats), pos, []*ir.Value{slot})
	op.Attrs.Set("reduce_type", ttkernel.ReduceTypes.Case(lo.Ternary(r.Max, "reduce_max", "reduce_sum")))
	op.Attrs.Set("reduce_dim", ttkernel.ReduceDims.Case(ttkernel.ReduceDims.Cases[r.Grain-chip.PerRow]))
	if r.Integers {
		op.Attrs.Set("data_format", ttcore.DataType(chip.Int32))
	}
	return []*ir.Op{op}
}

// ReductionOf is the reduction that an op does.
func ReductionOf(op *ir.Op) Reduction {
	return Reduction{ttkernel.ReduceGrain(op), op.TextAttr("reduce_type") == "reduce_max", op.Def == ttkernel.SFPUReduce}
}

// The distances, in face order, at which tilewright/sfpu/reduce.h combines elements.
var (
	downColumns = []int{512, 128, 64, 32, 16}
	alongRows   = []int{256, 1, 8, 4, 2}
)

var (
	largerFloat = newRoutine(2, 0, Floats, Floats, of2(value.Max))
	// The chip's lanes add in different orders, which only a NaN would show. The sum is not yet in a format of DST.
	finishFloat = newRoutine(1, 0, Anything, Floats, of1(func(x value) value { return precision{wide: true}.ifNaN(x, notANumber, x) }))
	finishInt   = newRoutine(1, 0, Integers, Integers, of1(unchanged))
)

// Apply reduces a tile in place.
func (r Reduction) Apply(mode tile.Mode, t *tile.Tile) {
	const side, face = chip.FaceSide, chip.FaceSide * chip.FaceSide
	if r.Grain&chip.PerColumn != 0 {
		r.fold(mode, t, downColumns)
		for at := len(t) - side; at > 0; at -= side {
			copy(t[at:][:side], t[at&face:])
		}
	}
	if r.Grain&chip.PerRow != 0 {
		r.fold(mode, t, alongRows)
		for at := len(t) - side; at >= 0; at -= side {
			line, result := (*[side]uint32)(t[at:]), t[at&^face]
			for i := range line {
				line[i] = result
			}
		}
	}
}

// fold leaves the results in the first row or column. It works on whole tiles, which is quicker than picking the elements that matter.
func (r Reduction) fold(mode tile.Mode, t *tile.Tile, distances []int) {
	combine, finish := lo.Ternary(r.Max, largerFloat, Named("Add").Routine), finishFloat
	if r.Integers {
		combine, finish = Named(lo.Ternary(r.Max, "MaxInt", "AddInt")).Routine, finishInt
	}
	further := spares.Get().(*tile.Tile)
	defer spares.Put(further)
	for _, distance := range distances {
		copy(further[copy(further[:], t[distance:]):], t[:distance])
		combine.Apply(unrounded(mode), t, []*tile.Tile{t, further}, nil)
	}
	finish.Apply(mode, t, []*tile.Tile{t}, nil)
}

var spares = sync.Pool{New: func() any { return new(tile.Tile) }}

// unrounded is the mode for results that stay in the unit's registers.
func unrounded(mode tile.Mode) tile.Mode {
	mode.WideDST = true
	return mode
}
