package machine

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

// dst is the register file that math fills and pack drains, a section at a time.
type dst struct {
	mode                tile.Mode
	sections, slots     int
	committed, released int
	tiles               [chip.DSTTiles]*tile.Tile
	written             [chip.DSTTiles]bool // a release clears these, not the tiles
}

// DSTAction is a step of the hand-over.
type DSTAction uint8

// The steps, in their order.
const (
	Acquire DSTAction = iota
	Commit
	Await
	Release
)

// SlotUse is what an op does with a slot: ir.SlotIn, SlotOut, SlotInOut or SlotSum.
type SlotUse = ir.Role

func (d *dst) configure(target chip.Chip, kernel *launch.Kernel, half bool) {
	d.mode = tile.Mode{Arch: target.Arch(), Fidelity: kernel.Fidelity, WideDST: kernel.WideDST, Half: half}
	d.sections, d.slots = 2, kernel.DSTSlots()
	if kernel.FullSync {
		d.sections = 1
	}
}

func init() {
	handOver := func(action DSTAction) meaning {
		return does(func(t *Thread, _ *instr) bool { return t.handOver(action) })
	}
	define(table{
		ttkernel.TileRegsAcquire: handOver(Acquire),
		ttkernel.TileRegsCommit:  handOver(Commit),
		ttkernel.TileRegsWait:    handOver(Await),
		ttkernel.TileRegsRelease: handOver(Release),
	})
}

// handOver takes one step, and returns false if it must wait.
func (t *Thread) handOver(action DSTAction) bool {
	switch d := &t.Core.dst; action {
	case Acquire:
		if d.committed-d.released >= d.sections {
			return false
		}
	case Commit:
		d.committed++
	case Await:
		if d.committed <= d.released {
			return false
		}
	case Release:
		clear(d.written[d.released%d.sections*d.slots:][:d.slots])
		d.released++
	}
	t.machine.monitor.DST(t, action)
	return true
}

// slot is a tile in the section that the math or the pack thread holds. It is nil in a run without data.
func (t *Thread) slot(slot int, use SlotUse) (*tile.Tile, bool) {
	d := &t.Core.dst
	if slot < 0 || slot >= d.slots {
		t.fail(diag.DSTCapacity, "there is no DST slot %d: with %s numbers and %s sync, this kernel has %d",
			slot, lo.Ternary(d.mode.WideDST, "32-bit", "16-bit"), lo.Ternary(d.sections == 1, "full", "half"), d.slots)
		t.fault.WithFix("work on fewer tiles at once; dsl.FullSync doubles the slots, and so does a 16-bit DST")
		return nil, false
	}
	t.machine.monitor.Slot(t, slot, use)
	if t.machine.Buffers == nil {
		return nil, true
	}
	turn := d.committed
	if t.Kind == chip.Pack {
		turn = d.released
	}
	i := turn%d.sections*d.slots + slot
	if d.tiles[i] == nil {
		d.tiles[i] = new(tile.Tile)
	} else if !d.written[i] && use != ir.SlotOut {
		*d.tiles[i] = tile.Tile{}
	}
	d.written[i] = true
	return d.tiles[i], true
}
