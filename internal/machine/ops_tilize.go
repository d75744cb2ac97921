package machine

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	define(table{
		ttkernel.TilizeBlock:               compileConversion,
		ttkernel.ExperimentalTilizeBlock:   compileConversion,
		ttkernel.UntilizeBlock:             compileConversion,
		ttkernel.ExperimentalUntilizeBlock: compileConversion,
		ttkernel.PackUntilizeBlock:         compileConversion,
		ttkernel.FillArangeTile:            pattern(func(_, row, col int) int { return row*chip.TileSide + col }),
		ttkernel.WriteRowMaskTile:          pattern(func(valid, row, _ int) int { return lo.Ternary(uint32(row) < uint32(valid), 1, 0) }),
		ttkernel.WriteColMaskTile:          pattern(func(valid, _, col int) int { return lo.Ternary(uint32(col) < uint32(valid), 1, 0) }),
	})
}

// conversion is a tilize or an untilize. Each of its three threads loops over the tiles, and each tile is one hand-over of DST.
type conversion struct {
	tilizes bool
	// Untilizing by the packer goes in passes of so many tiles, into rows of its own width, and always starts at the CB's back.
	pass, width int
}

// The arguments of a conversion's steps. Without rows, there is one.
const (
	convertFrom = iota
	convertTo
	convertCols
	convertRows
	convertCounter
)

func compileConversion(c *compiler, op *ir.Op) {
	v := conversion{op.Def.Init == ttkernel.TilizeInit, op.IntAttr("colsPerDstPass"), op.IntAttr("totalColTiles")}
	counter := &ir.Value{}
	cols := lo.CoalesceOrEmpty(op.Operand("block_c"), op.Operand("num_tiles"))
	emit := func(run step) int {
		return c.emitWith(op, run, counter, op.Operand("cb_in"), op.Operand("cb_out"), cols, op.Operand("block_r"), counter)
	}
	handOver := func(action DSTAction) { emit(func(t *Thread, _ *instr) bool { return t.handOver(action) }) }

	start := emit(v.begin)
	switch c.thread {
	case chip.Unpack:
		emit(offering(v.offer))
		emit(taken)
	case chip.Math:
		handOver(Acquire)
		emit(taking(v.copy))
		handOver(Commit)
	default:
		handOver(Await)
		emit(v.pack)
		handOver(Release)
	}
	again := emit(func(t *Thread, in *instr) bool {
		t.registers[in.out].bits++
		row, _, _ := v.place(t, in)
		return row >= lo.Ternary(in.has(convertRows), t.int(in, convertRows), 1) || jumpBack(t, in)
	})
	c.instrs[again].target = start + 1
}

func (v conversion) begin(t *Thread, in *instr) bool {
	t.registers[in.out] = word{}
	from, fromOK := t.cb(in, convertFrom)
	to, toOK := t.cb(in, convertTo)
	cols, ok := t.count(in, convertCols)
	if ok && in.has(convertRows) {
		_, ok = t.count(in, convertRows)
	}
	if !ok || !fromOK || !toOK {
		return false
	}
	switch flat := lo.Ternary(v.tilizes, from, to); {
	case flat.Format.IsBlock():
		return t.fail(diag.Unsupported, "CB %d cannot hold rows: %v exists only as tiles", flat.Index, flat.Format)
	case !v.tilizes && v.pass == 0 && (to.PageSize != to.Format.TileBytes() || from.Format.IsBlock()):
		t.fail(diag.Unsupported, "%s takes no block format and needs tile-sized pages, but CB %d holds %v and CB %d has pages of %d bytes",
			in.op.Def.Mnemonic(), from.Index, from.Format, to.Index, to.PageSize)
		t.fault.WithFix("give the width as a Go integer, so that the packer does it")
		return false
	case v.pass > t.Core.dst.slots:
		return t.fail(diag.DSTCapacity, "a pass of %d tiles does not fit in this kernel's %d DST slots", v.pass, t.Core.dst.slots)
	case v.pass > 0 && (cols%v.pass != 0 || cols > v.width):
		return t.fail(diag.BadCount, "a block %d tiles wide cannot go in passes of %d into rows of %d", cols, v.pass, v.width)
	case t.setup().adding:
		return t.fail(diag.Unsupported, "%s cannot be used while the packer accumulates", in.op.Def.Mnemonic())
	case t.setup().mask != chip.PerElement:
		return t.lacks("reduce_uninit first")
	}
	return true
}

// place is where the thread's present tile is in the block.
func (conversion) place(t *Thread, in *instr) (row, col, cols int) {
	i, cols := t.int(in, convertCounter), t.int(in, convertCols)
	return i / cols, i % cols, cols
}

func (v conversion) offer(t *Thread, in *instr) bool {
	from, _ := t.cb(in, convertFrom)
	row, col, cols := v.place(t, in)
	if !v.tilizes {
		return t.offer(from, row*cols+col)
	}
	rows, ok := t.rowsAt(from, from.Front, row*cols, cols, false)
	t.Core.feed.pages = append(t.Core.feed.pages, rows)
	return ok
}

func (v conversion) copy(t *Thread, in *instr, pages []tile.Page) bool {
	dst, ok := t.filled(0, ir.SlotOut)
	switch _, col, cols := v.place(t, in); {
	case !ok || !t.computed(1, true):
	case v.tilizes:
		t.Core.engine.Tilize(dst, pages[0], cols, col)
	default:
		t.Core.engine.Copy(dst, pages[0])
	}
	return ok
}

func (v conversion) pack(t *Thread, in *instr) bool {
	to, _ := t.cb(in, convertTo)
	if v.tilizes {
		return t.packNext(0, to)
	}
	row, col, width := v.place(t, in)
	first := to.packed - col
	if v.pass > 0 {
		first, width = row*v.width, v.width
	} else {
		to.packed++
	}
	dst, slotOK := t.slot(0, ir.SlotIn)
	rows, ok := t.rowsAt(to, to.Back, first, width, true)
	if ok && dst != nil {
		t.Core.engine.Untilize(rows, dst, width, col)
	}
	return ok && slotOK
}

// rowsAt is 32 rows that take the room of so many tiles, at so many tiles' distance from a page of a CB.
func (t *Thread) rowsAt(cb *CB, pointer, first, tiles int, write bool) (tile.Page, bool) {
	size := cb.Format.TileBytes()
	span, ok := t.l1Span(t.Core, cb.Region.address(pointer*cb.PageSize+first*size), tiles*size)
	if !ok {
		return tile.Page{}, false
	}
	t.machine.monitor.Access(t, span, write)
	return tile.Page{Format: cb.Format, Bytes: t.machine.bytes(span), Exact: slices.Contains(t.Kernel.ExactCBs, cb.Index)}, true
}

// pattern is the meaning of an op that writes over a CB's front tile. Its first operand may be a number for the pattern.
func pattern(valueAt func(n, row, col int) int) meaning {
	return does(func(t *Thread, in *instr) bool {
		cb, ok := t.cb(in, len(in.args)-1)
		if !ok {
			return false
		}
		if cb.Format != chip.F32 && cb.Format != chip.BF16 && cb.Format != chip.Int32 {
			return t.fail(diag.Unsupported, "%s writes f32, bf16 or int32, but CB %d holds %v", in.op.Def.Mnemonic(), cb.Index, cb.Format)
		}
		page, ok := t.tileAt(cb, cb.Front, 0, true)
		if n := int(t.word(in, 0).bits); page.Bytes != nil {
			tile.WritePattern(page, func(row, col int) int { return valueAt(n, row, col) })
		}
		return ok
	})
}
