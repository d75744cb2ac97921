package machine

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

// CB is the state of a circular buffer on one core.
type CB struct {
	*launch.CB
	Region         *Region
	Pushed, Popped int // pages so far
	Back, Front    int // the pages that the write and read pointers are at

	last   [Pop + 1]call // by action
	packed int           // tiles packed in order since the last push
}

// call is one call on a CB.
type call struct {
	thread *Thread
	op     *ir.Op
	pages  int
}

// CBAction is one of the four calls on a CB.
type CBAction uint8

// The actions.
const (
	Reserve CBAction = iota
	Push
	Wait
	Pop
)

func init() {
	define(table{
		ttkernel.CBReserveBack: onCB(Reserve),
		ttkernel.CBPushBack:    onCB(Push),
		ttkernel.CBWaitFront:   onCB(Wait),
		ttkernel.CBPopFront:    onCB(Pop),
		ttkernel.GetWritePtr:   pointer(Push),
		ttkernel.GetReadPtr:    pointer(Pop),
		ttkernel.GetTileSize:   ofCB(func(cb *CB) word { return word{bits: int32(cb.Format.TileBytes())} }),
	})
}

func onCB(action CBAction) meaning {
	return does(func(t *Thread, in *instr) bool {
		cb, ok := t.cb(in, 0)
		return ok && t.act(action, cb, t.int(in, 1))
	})
}

func ofCB(value func(*CB) word) meaning {
	return gives(func(t *Thread, in *instr) word {
		if cb, ok := t.cb(in, 0); ok {
			return value(cb)
		}
		return word{}
	})
}

// pointer is the meaning of a CB's write or read pointer. Each thread has its own, which only its own calls move.
func pointer(movedBy CBAction) meaning {
	return gives(func(t *Thread, in *instr) word {
		switch cb, ok := t.cb(in, 0); {
		case !ok:
			return word{}
		case cb.last[movedBy].thread != t:
			return cb.Region.address(0)
		case movedBy == Push:
			return cb.Region.address(cb.Back * cb.PageSize)
		default:
			return cb.Region.address(cb.Front * cb.PageSize)
		}
	})
}

// cb is the core's CB that an operand names.
func (t *Thread) cb(in *instr, operand int) (*CB, bool) {
	index := t.int(in, operand)
	if index < 0 || index >= chip.MaxCBs || t.Core.cbs[index] == nil {
		return nil, t.fail(diag.Undeclared, "CB %d is not declared on this core", index)
	}
	return t.Core.cbs[index], true
}

// act makes one call on a CB, and returns false if it must wait.
func (t *Thread) act(action CBAction, cb *CB, pages int) bool {
	if pages < 0 || pages > cb.Pages {
		return t.fail(diag.BadCount, "%s of %d pages, but CB %d has %d", t.Op().Def.Mnemonic(), pages, cb.Index, cb.Pages)
	}
	end := 0 // of the block that is handed over
	switch filled := cb.Pushed - cb.Popped; action {
	case Reserve:
		if cb.Pages-filled < pages {
			return false
		}
	case Wait:
		if filled < pages {
			return false
		}
	case Push:
		end = cb.Back + pages
		cb.Pushed, cb.Back, cb.packed = cb.Pushed+pages, cb.Wrap(end), 0
	case Pop:
		end = cb.Front + pages
		cb.Popped, cb.Front = cb.Popped+pages, cb.Wrap(end)
	}
	cb.last[action] = call{t, t.Op(), pages}
	t.machine.monitor.CB(t, action, cb, pages)
	return end <= cb.Pages || t.straddle(cb, action-1, end-pages, pages)
}

// Wrap brings a page that is less than a lap past the end into the ring.
func (cb *CB) Wrap(page int) int {
	if page >= cb.Pages {
		return page - cb.Pages
	}
	return page
}

// straddle fails for a block that crosses the end of the ring, at the reserve or the wait for it.
func (t *Thread) straddle(cb *CB, taken CBAction, first, pages int) bool {
	if t.fault != nil {
		return false
	}
	t.fail(diag.CBWrap, "a block of %d pages starts at page %d of %s, so it crosses the end of its %d", pages, first, cb.Region.Name, cb.Pages)
	if take := cb.last[taken]; take.thread == t && take.pages >= pages {
		t.fault.WithNote(t.fault.Pos, "it is used here").Pos = take.op.Pos
	}
	t.fault.WithFix("choose the CB's depth so that the blocks of each lap add up to it")
	return false
}

// outside fails for bytes that are not all in their region.
func (t *Thread) outside(core *Core, region *Region, offset, size int) bool {
	if region.CB != nil && core == t.Core {
		cb := core.cbs[region.CB.Index]
		for action, first := range [...]int{Reserve: cb.Back, Wait: cb.Front} {
			if take := cb.last[action]; action != int(Push) && take.thread == t && first+take.pages > cb.Pages {
				return t.straddle(cb, CBAction(action), first, take.pages)
			}
		}
	}
	return t.fail(diag.OutOfBounds, "%d bytes at offset %d are outside %s, which has %d", size, offset, region.Name, region.Size)
}

// frontTile is a tile that the thread reads, counted from the CB's read pointer.
func (t *Thread) frontTile(cb *CB, index int) (tile.Page, bool) {
	return t.tileAt(cb, cb.Front, index, false)
}

// backTile is a tile that the thread writes, counted from the CB's write pointer.
func (t *Thread) backTile(cb *CB, index int) (tile.Page, bool) {
	return t.tileAt(cb, cb.Back, index, true)
}

func (t *Thread) tileAt(cb *CB, pointer, index int, write bool) (tile.Page, bool) {
	span := Span{cb.Region, t.Core, (pointer + index) * cb.PageSize, cb.Format.TileBytes()}
	if span.Offset < 0 || span.Offset+span.Size > cb.Region.Size {
		return tile.Page{}, t.outside(t.Core, cb.Region, span.Offset, span.Size)
	}
	if write && t.Kind == chip.Pack && t.setup().adding {
		t.machine.monitor.Access(t, span, false)
	}
	t.machine.monitor.Access(t, span, write)
	return tile.Page{Format: cb.Format, Bytes: t.machine.bytes(span), Exact: slices.Contains(t.Kernel.ExactCBs, cb.Index)}, true
}
