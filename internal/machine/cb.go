package machine

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/tile"
)

// CB is the state of a circular buffer on one core.
type CB struct {
	*launch.CB
	Region         *Region
	Pushed, Popped int // pages so far
	Back, Front    int // the pages that the write and read pointers are at

	packed int // tiles packed in order since the last push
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
		ttkernel.GetWritePtr:   ofCB(func(cb *CB) word { return cb.Region.address(cb.Back * cb.PageSize) }),
		ttkernel.GetReadPtr:    ofCB(func(cb *CB) word { return cb.Region.address(cb.Front * cb.PageSize) }),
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
		cb.Pushed, cb.Back, cb.packed = cb.Pushed+pages, (cb.Back+pages)%cb.Pages, 0
	case Pop:
		cb.Popped, cb.Front = cb.Popped+pages, (cb.Front+pages)%cb.Pages
	}
	t.machine.monitor.CB(t, action, cb, pages)
	return true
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
	if index < 0 || pointer+index >= cb.Pages {
		return tile.Page{}, t.fail(diag.OutOfBounds, "tile %d from page %d is outside CB %d, which has %d pages", index, pointer, cb.Index, cb.Pages)
	}
	span, ok := t.l1Span(t.Core, cb.Region.address((pointer+index)*cb.PageSize), cb.Format.TileBytes())
	if !ok {
		return tile.Page{}, false
	}
	t.machine.monitor.Access(t, span, write)
	return tile.Page{Format: cb.Format, Bytes: t.machine.bytes(span), Exact: slices.Contains(t.Kernel.ExactCBs, cb.Index)}, true
}
