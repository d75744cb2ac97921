package machine

import (
	"math/bits"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	define(table{
		ttkernel.MaxReduceWithIndices:     compileArgMax,
		ttkernel.MaxReduceTileWithIndices: compileArgMax,
		ttkernel.TopKLocalSort:            does(localSort),
		ttkernel.TopKMerge:                does(mergeRuns),
		ttkernel.TopKRebuild:              does(rebuildRuns),
	})
}

const (
	lastSortPhase  = 5 // it sorts all 64 rows
	lastMergeRound = 9
)

// columns is one or two slots of values, and as many of indices. The second of each has this use.
func (t *Thread) columns(values, indices int, second ...SlotUse) (columns sfpu.Columns, ok bool) {
	for i, use := range append([]SlotUse{ir.SlotInOut}, second...) {
		if columns.Values[i], ok = t.sorted(values, i, use); !ok || !t.slotHolds(values+i, sfpu.Floats) {
			return columns, false
		}
		if columns.Indices[i], ok = t.sorted(indices, i, use); !ok {
			return columns, false
		}
	}
	return columns, true
}

// sorted is the nth of some slots whose rows are exchanged, and which must therefore hold the same kind of thing.
func (t *Thread) sorted(first, n int, use SlotUse) (*tile.Tile, bool) {
	dst, ok := t.slot(first+n, use)
	if !ok {
		return nil, false
	}
	held, like := t.contentOf(first+n), t.contentOf(first)
	if use == ir.SlotOut {
		*held = *like
	}
	if held.numbers != like.numbers && min(held.numbers, like.numbers) != noNumbers && max(held.numbers, like.numbers) == floats {
		return nil, t.misreads(first+n, like.numbers.String())
	}
	held.set(held.grain | like.grain)
	like.set(held.grain)
	return dst, t.filledAlong(first+n, chip.PerColumn)
}

// topK is the four slots of a top-k op.
func (t *Thread) topK(in *instr) (sfpu.Columns, bool) {
	return t.columns(t.int(in, 0), t.int(in, 0)+2, ir.SlotInOut)
}

func localSort(t *Thread, in *instr) bool {
	last, first := t.int(in, 2), t.int(in, 3)
	if first < 0 || first > last || last > lastSortPhase {
		return t.fail(diag.BadCount, "a local sort's phases are 0 to %d, in order, not %d to %d", lastSortPhase, first, last)
	}
	columns, ok := t.topK(in)
	if ok && t.computed(2, false) {
		columns.LocalSort(t.int(in, 1) != 0, first, last)
	}
	return ok
}

func (t *Thread) checkRuns(round, k int) bool {
	switch {
	case k < 4 || k > 2*chip.TileSide || k&(k-1) != 0:
		return t.fail(diag.BadCount, "top-k's k must be 4, 8, 16, 32 or 64, not %d", k)
	case round < 0 || round > lastMergeRound:
		return t.fail(diag.BadCount, "top-k's round must be from 0 to %d, not %d", lastMergeRound, round)
	}
	return true
}

func mergeRuns(t *Thread, in *instr) bool {
	round, k := t.int(in, 1), t.int(in, 2)
	if !t.checkRuns(round, k) {
		return false
	}
	columns, ok := t.topK(in)
	if ok && t.computed(2, false) {
		columns.Merge(round, k)
	}
	return ok
}

func rebuildRuns(t *Thread, in *instr) bool {
	round, k := t.int(in, 2), t.int(in, 3)
	if !t.checkRuns(round, k) {
		return false
	}
	if log := t.int(in, 4); log != bits.TrailingZeros(uint(k)) {
		return t.fail(diag.BadCount, "%d is not the logarithm of top-k's k, which is %d", log, k)
	}
	columns, ok := t.topK(in)
	if ok && t.computed(2, false) {
		columns.Rebuild(t.int(in, 1) != 0, round, k, t.int(in, 5) != 0)
	}
	return ok
}

func compileArgMax(c *compiler, op *ir.Op) {
	rows, accumulate := op.IntAttr("num_rows"), op.BoolAttr("accumulate")
	if rows < 1 || rows > chip.TileSide {
		c.refuse(op, "a maximum with indices takes 1 to %d rows, not %d", chip.TileSide, rows)
	}
	c.emit(op, func(t *Thread, in *instr) bool {
		values, indices, first := t.int(in, 0), t.int(in, 1), t.int(in, 2) == 0
		var running []SlotUse
		if accumulate {
			running = append(running, lo.Ternary(first, ir.SlotOut, ir.SlotInOut))
		}
		if max(values-indices, indices-values) <= len(running) {
			return t.fail(diag.BadOperand, "the values and the indices share a slot")
		}
		columns, ok := t.columns(values, indices, running...)
		if ok && t.computed(1, false) {
			columns.RowMajor = op.Def == ttkernel.MaxReduceWithIndices
			if columns.MaxFirst(rows); accumulate {
				columns.Accumulate(first)
			}
		}
		return ok
	})
}
