package machine

import (
	"github.com/tilewright/tilewright/chip"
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
}

// offer adds a tile to what the unpack thread is about to pass on.
func (t *Thread) offer(cb *CB, index int) bool {
	page, ok := t.frontTile(cb, index)
	t.Core.feed.pages = append(t.Core.feed.pages, page)
	return ok
}

// fed is the meaning of an op whose unpack step offers tiles for its math step to work on.
func fed(unpack step, math func(t *Thread, in *instr, pages []tile.Page) bool) meaning {
	return func(c *compiler, op *ir.Op) {
		switch c.thread {
		case chip.Unpack:
			c.emit(op, func(t *Thread, in *instr) bool {
				t.Core.feed.pages = t.Core.feed.pages[:0]
				t.Core.feed.full = unpack(t, in)
				return t.Core.feed.full
			})
			c.emitWith(op, func(t *Thread, _ *instr) bool { return !t.Core.feed.full }, nil)
		case chip.Math:
			c.emit(op, func(t *Thread, in *instr) bool {
				if !t.Core.feed.full || !math(t, in, t.Core.feed.pages) {
					return false
				}
				t.Core.feed.full = false
				return true
			})
		}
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
		var cbs, indices, slots []int
		for i, operand := range op.Def.Operands {
			switch operand.Role {
			case ir.SrcA, ir.SrcB:
				cbs = append(cbs, i)
			case ir.TileIndex:
				indices = append(indices, i)
			case ir.SlotIn, ir.SlotOut, ir.SlotInOut, ir.SlotSum:
				slots = append(slots, i)
			}
		}
		math := func(t *Thread, in *instr, pages []tile.Page) (ok bool) {
			o := operands{Engine: t.Core.engine, thread: t, instr: in, in: pages}
			for n, i := range slots {
				if o.dst[n], ok = t.slot(t.int(in, i), op.Def.Operands[i].Role); !ok {
					return false
				}
			}
			if t.computed(1, len(pages) > 0) {
				arithmetic(o)
			}
			return true
		}
		if len(cbs) == 0 {
			c.emit(op, func(t *Thread, in *instr) bool { return math(t, in, nil) })
			return
		}
		fed(func(t *Thread, in *instr) bool {
			for n, i := range cbs {
				if cb, ok := t.cb(in, i); !ok || !t.offer(cb, t.int(in, indices[n])) {
					return false
				}
			}
			return true
		}, math)(c, op)
	}
}
