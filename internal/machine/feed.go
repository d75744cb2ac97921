package machine

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

// feed passes an op's operands from the unpack thread to the math thread.
//
// The chip lets unpack run a little ahead. Here it waits until math has done the op, which is the
// least slack there can be: a program that ends here ends on the chip. It also spares copying the tiles.
type feed struct {
	pages []tile.Page
	full  bool
	// stalls counts the unpack_stall_on_pack calls that pack has passed and unpack has not.
	stalls     int
	contents   [chip.DSTTiles]content
	math, pack setup
	random     sfpu.Random
}

// offer adds a tile to what the unpack thread is about to pass on.
func (t *Thread) offer(cb *CB, index int) bool {
	page, ok := t.frontTile(cb, index)
	t.Core.feed.pages = append(t.Core.feed.pages, page)
	return ok
}

// fedStep is the math thread's work on the tiles that it was offered.
type fedStep func(t *Thread, in *instr, pages []tile.Page) bool

// fed is the meaning of an op whose unpack step offers tiles for its math step to work on.
func fed(unpack step, math fedStep) meaning {
	return func(c *compiler, op *ir.Op) {
		switch c.thread {
		case chip.Unpack:
			c.emit(op, offering(unpack))
			c.emitWith(op, taken, nil)
		case chip.Math:
			c.emit(op, taking(math))
		}
	}
}

func offering(unpack step) step {
	return func(t *Thread, in *instr) bool {
		t.Core.feed.pages = t.Core.feed.pages[:0]
		t.Core.feed.full = unpack(t, in)
		return t.Core.feed.full
	}
}

func taken(t *Thread, _ *instr) bool { return !t.Core.feed.full }

func taking(math fedStep) step {
	return func(t *Thread, in *instr) bool {
		if !t.Core.feed.full || !math(t, in, t.Core.feed.pages) {
			return false
		}
		t.Core.feed.full = false
		return true
	}
}

// computed counts the math thread's work, and reports whether there is data to do it on.
func (t *Thread) computed(tiles int, fed bool) (hasData bool) {
	t.Core.stats.TileOps += int64(tiles)
	t.machine.monitor.Compute(t, tiles, fed)
	return t.machine.Buffers != nil
}

// operands is what an op's arithmetic works on: its CB tiles and its DST slots, each in the row's order.
type operands struct {
	*tile.Engine
	thread *Thread
	instr  *instr
	in     []tile.Page
	dst    [4]*tile.Tile
}

// param is the bits of an operand that only the arithmetic uses.
func (o operands) param(operand int) uint32 { return uint32(o.thread.word(o.instr, operand).bits) }

// onTiles is the meaning of an op that works on single tiles. The roles in its row say which.
func onTiles(arithmetic func(o operands)) meaning {
	return func(c *compiler, op *ir.Op) {
		var slots []int
		var uses []SlotUse
		for i := range op.Def.Operands {
			if use := ttkernel.UseOf(op, i); use >= ir.SlotIn {
				slots, uses = append(slots, i), append(uses, use)
			}
		}
		math := func(t *Thread, in *instr, pages []tile.Page) (ok bool) {
			o, grain := operands{Engine: t.Core.engine, thread: t, instr: in, in: pages}, chip.PerElement
			for n, i := range slots {
				if o.dst[n], ok = t.slot(t.int(in, i), uses[n]); !ok || len(pages) > 0 && !t.meets(t.int(in, i), uses[n], pages[0].Format) {
					return false
				}
				if uses[n] != ir.SlotOut {
					grain |= t.contentOf(t.int(in, i)).grain
				}
			}
			for n, i := range slots {
				if uses[n] != ir.SlotIn {
					t.contentOf(t.int(in, i)).set(grain)
				}
			}
			if t.computed(1, len(pages) > 0) {
				arithmetic(o)
			}
			return true
		}
		if op.OperandFor(ir.SrcA) == nil {
			c.emit(op, func(t *Thread, in *instr) bool { return math(t, in, nil) })
			return
		}
		fed(offerTiles(op), math)(c, op)
	}
}

// offerTiles is the unpack step of an op that takes one tile of each of its CBs.
func offerTiles(op *ir.Op) step {
	var cbs, indices []int
	for i, operand := range op.Def.Operands {
		switch operand.Role {
		case ir.SrcA, ir.SrcB:
			cbs = append(cbs, i)
		case ir.TileIndex:
			indices = append(indices, i)
		}
	}
	return func(t *Thread, in *instr) bool {
		for n, i := range cbs {
			if cb, ok := t.cb(in, i); !ok || !t.offer(cb, t.int(in, indices[n])) {
				return false
			}
		}
		return true
	}
}

// filled is a slot that the math thread writes a whole tile to, or adds one to.
func (t *Thread) filled(slot int, use SlotUse) (*tile.Tile, bool) {
	dst, ok := t.slot(slot, use)
	if ok {
		held := t.contentOf(slot)
		held.set(lo.Ternary(use == ir.SlotOut, chip.PerElement, held.grain))
	}
	return dst, ok && t.meets(slot, use, t.Core.feed.pages[0].Format)
}
