package machine

import (
	"maps"
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
)

// startedDMA is a DMA that has yet to be waited for.
type startedDMA struct {
	count int
	pos   diag.Pos
}

func init() {
	define(table{
		ttkernel.CheckDMAStart: does(startDMA),
		ttkernel.CheckDMAWait:  does(endDMA),
		ttkernel.CheckDMADone:  does(requireNoDMA),
	})
}

func (t *Thread) withinMemRefs(in *instr) bool {
	for i := 2; i+1 < len(in.args); i += 2 {
		if index, size := t.int(in, i), t.int(in, i+1); index < 0 || index >= size {
			return t.fail(diag.OutOfBounds, "the DMA reaches index %d of a memref or a dimension that has %d", index, size)
		}
	}
	return true
}

func startDMA(t *Thread, in *instr) bool {
	tag, count := t.int(in, 0), t.int(in, 1)
	if count < 1 {
		return t.fail(diag.BadCount, "a DMA must move at least one element, not %d", count)
	}
	if earlier, busy := t.mover.dmas[tag]; busy && t.withinMemRefs(in) {
		return t.failDMA(earlier, "the tag is still that of another DMA, which has not been waited for")
	}
	if t.mover.dmas == nil {
		t.mover.dmas = map[int]startedDMA{}
	}
	t.mover.dmas[tag] = startedDMA{count, in.op.Pos}
	return t.withinMemRefs(in)
}

func endDMA(t *Thread, in *instr) bool {
	tag, count := t.int(in, 0), t.int(in, 1)
	switch started, busy := t.mover.dmas[tag]; {
	case !t.withinMemRefs(in):
		return false
	case !busy:
		return t.fail(diag.DMATag, "no DMA is under way with this tag")
	case started.count != count:
		return t.failDMA(started, "the wait is for %d elements, but the DMA with its tag moves %d", count, started.count)
	}
	delete(t.mover.dmas, tag)
	return true
}

func requireNoDMA(t *Thread, _ *instr) bool {
	if len(t.mover.dmas) > 0 {
		t.fail(diag.DMATag, "the kernel ends without a wait for this DMA")
		t.fault.Pos = t.mover.dmas[slices.Min(slices.Collect(maps.Keys(t.mover.dmas)))].pos
	}
	return t.fault == nil
}

func (t *Thread) failDMA(started startedDMA, format string, args ...any) bool {
	t.fail(diag.DMATag, format, args...)
	t.fault.WithNote(started.pos, "started here")
	return false
}
