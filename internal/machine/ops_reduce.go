package machine

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

// content is what kind of thing a DST slot holds. Outside its grain, the chip leaves whatever its source registers last held.
type content struct {
	turn     int // the section that this is true of, counted from the kernel's start
	written  bool
	grain    chip.Grain
	numbers  numbers
	reducing bool // nothing but reductions have written it
}

func (c *content) set(grain chip.Grain) { c.written, c.grain, c.reducing = true, grain, false }

// contentOf describes a slot that Thread.slot has accepted.
func (t *Thread) contentOf(slot int) *content {
	d, turn := &t.Core.dst, t.Core.dst.committed
	if t.Kind == chip.Pack {
		turn = d.released
	}
	c := &t.Core.feed.contents[turn%d.sections*d.slots+slot]
	if c.turn != turn {
		*c = content{turn: turn}
	}
	return c
}

func init() { define(table{ttkernel.ReduceTile: compileReduce}) }

func compileReduce(c *compiler, op *ir.Op) {
	r := tile.Reduction{Grain: ttkernel.ReduceGrain(op), Max: op.TextAttr("reduce_type") == "reduce_max"}
	fed(offerTiles(op), func(t *Thread, in *instr, pages []tile.Page) bool {
		if r.Max && t.Core.dst.mode.Half {
			return t.fail(diag.Unsupported, "the matrix unit's maximum is not available on cores with an f16 CB: use the SFPU's")
		}
		if r.Grain != chip.PerColumn && !t.readsBack() {
			return false
		}
		slot := t.int(in, 4)
		dst, ok := t.slot(slot, ir.SlotSum)
		if !ok || !t.meets(slot, ir.SlotSum, pages[0].Format) {
			return false
		}
		held := t.contentOf(slot)
		empty := !held.written
		// Only a reduction of columns keeps its running result where it leaves its final one.
		resumes := held.reducing && held.grain == r.Grain || r.Grain == chip.PerColumn && held.grain&chip.PerRow == 0
		if !empty && !resumes {
			return t.fail(diag.Unsupported, "slot %d has been written by something other than this reduction, so it cannot go on there: reduce into an empty slot, and combine the two", slot)
		}
		held.written, held.grain, held.reducing = true, r.Grain, true
		return !t.computed(1, true) || t.Core.engine.Reduce(dst, empty, r, pages[0], pages[1]) ||
			t.fail(diag.Unsupported, "a maximum needs a scaler whose faces each begin with a row of ones")
	})(c, op)
}
