package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// lineBytes is the widest alignment that a transfer can need.
const lineBytes = 64

// read starts fetching the operand's tile at a place. It is there after the next read barrier.
func (o *operand) read(k *kernel, tile place, to *ir.Value) {
	if !o.whole {
		o.gather(k, tile, to)
		return
	}
	k.when(o.offEdges(tile), func() { o.readWhole(k, tile, to) }, func() { o.gather(k, tile, to) })
}

// offEdges are guards that a tile has no padding that must be cleaned.
func (o *operand) offEdges(tile place) []index.Expr {
	return lo.Map(o.dirty, func(axis, _ int) index.Expr { return index.Const(o.shape.tiles()[axis] - 2).Sub(tile[axis]) })
}

func firstElement(tile place) place {
	return tile.with(rowAxis, tile[rowAxis].Times(chip.TileSide)).with(colAxis, tile[colAxis].Times(chip.TileSide))
}

// inTile counts the elements before one in its tile, whose four faces follow each other.
func inTile(row, col index.Expr) index.Expr {
	down, row := row.DivMod(chip.FaceSide)
	across, col := col.DivMod(chip.FaceSide)
	return join([]int{2, 2, chip.FaceSide, chip.FaceSide}, []index.Expr{down, across, row, col})
}

// locate finds a piece's element: its buffer, its page, and how many elements are before it there.
// A scalar comes from a constant tile, at the place that it goes to.
func (o *operand) locate(p piece, goesTo index.Expr) (buffer int, page, element index.Expr) {
	if p.source.kind == scalar {
		return o.c.constantTile(o.format, func(int, int) float64 { return p.source.value }), page, goesTo
	}
	var row, col index.Expr
	p.at[rowAxis], row = p.at[rowAxis].DivMod(chip.TileSide)
	p.at[colAxis], col = p.at[colAxis].DivMod(chip.TileSide)
	return o.c.storage[p.source].buffer, p.source.shape.tiles().number(p.at), inTile(row, col)
}

func (o *operand) readWhole(k *kernel, tile place, to *ir.Value) {
	for _, p := range o.c.pieces(o.node, firstElement(tile), nil) {
		buffer, page, _ := o.locate(p, index.Expr{})
		k.when(p.guards, func() {
			if !o.readsOneRow() {
				k.ReadPage(buffer, k.value(page), to)
				return
			}
			from, size := k.Page(buffer, k.value(page)), o.format.ElementBytes()
			for _, face := range []int{0, chip.FaceSide * chip.FaceSide * size} {
				k.Read(k.Offset(from, k.Const(face)), k.Add(to, k.Const(face)), k.Const(chip.FaceSide*size))
			}
		}, nil)
	}
	if o.spreadsItself() {
		k.NoCAsyncReadBarrier()
		o.spread(k, to)
	}
}

// spread repeats the first row, column or element of a tile of words all over it.
func (o *operand) spread(k *kernel, tile *ir.Value) {
	const word, faceRow = 4, 4 * chip.FaceSide
	address := func(row, col index.Expr) *ir.Value { return k.Add(tile, k.value(inTile(row, col).Times(word))) }
	if o.broadcast != "row" {
		k.repeat(lo.Ternary(o.broadcast == "col", chip.TileSide, 1), func(row index.Expr) {
			first := address(row, index.Expr{})
			value := k.Load(first, ir.I32)
			for col := 1; col < chip.TileSide; col++ {
				offset, _ := inTile(index.Expr{}, index.Const(col)).Constant()
				k.Store(k.Add(first, k.Const(offset*word)), value, ir.I32)
			}
		})
	}
	if o.broadcast != "col" {
		k.repeat(chip.TileSide-1, func(row index.Expr) {
			for _, col := range []index.Expr{{}, index.Const(chip.FaceSide)} {
				k.Read(k.Here(address(index.Expr{}, col)), address(row.Plus(1), col), k.Const(faceRow))
			}
		})
	}
}

func (k *kernel) local(address *ir.Value) builder.Remote {
	return k.OnCore(k.CoreX(), k.CoreY(), address)
}

// move is one block's way into a tile.
type move struct {
	from       func() builder.Remote // the start of its page
	offset     index.Expr            // in that page
	slot       index.Expr            // numbers the tile's blocks
	to, size   *ir.Value
	sourceSize int // of an element
}

// gather builds a tile from blocks. The NoC can only move bytes between addresses that are aligned alike.
// Blocks for which that is not sure go to scratch memory first, each to a line of its own, and are copied on from there.
func (o *operand) gather(k *kernel, tile place, to *ir.Value) {
	background := o.prefill(k, tile, to)
	blockBytes := o.block.rows * o.block.cols * o.format.ElementBytes()
	isAligned := lo.EveryBy(o.sources, func(source *node) bool {
		align := lo.Ternary(o.c.storage[source].inL1, chip.L1Align, o.c.Chip.Facts().DRAMAlign)
		return blockBytes%align == 0
	})
	if isAligned {
		o.eachMove(k, tile, to, background, func(m move) { k.Read(k.Offset(m.from(), k.value(m.offset)), m.to, m.size) })
		return
	}
	scratch := k.scratchOf(chip.TileElements / o.block.cols * lineBytes)
	staged := func(m move) *ir.Value {
		return k.Add(scratch, k.value(m.slot.Times(lineBytes).Add(m.offset.Mod(lineBytes))))
	}
	o.eachMove(k, tile, to, background, func(m move) {
		size := lo.Ternary(blockBytes < chip.L1Align, k.Const(o.block.cols*m.sourceSize), m.size)
		k.Read(k.Offset(m.from(), k.value(m.offset)), staged(m), size)
	})
	k.NoCAsyncReadBarrier()
	o.eachMove(k, tile, to, background, func(m move) {
		if blockBytes >= chip.L1Align {
			k.Read(k.Here(staged(m)), m.to, m.size)
			return
		}
		words := map[int]ir.Type{1: ir.I8, 2: ir.I16, 4: ir.I32}
		for done := 0; done < blockBytes; done += 4 {
			value := k.Load(k.Add(staged(m), k.Const(done)), words[min(o.block.cols*m.sourceSize, 4)])
			k.Store(k.Add(m.to, k.Const(done)), value, words[min(blockBytes, 4)])
		}
	})
	k.NoCAsyncReadBarrier()
}

// prefill fills the tile with the scalar that the view pads with, or with zeros if its own padding must be clean.
// It returns that value, if the tile now holds it wherever the view does.
func (o *operand) prefill(k *kernel, tile place, to *ir.Value) (background *float64) {
	zero := func() {
		k.Zero(to, k.Const(o.format.TileBytes()))
		k.NoCAsyncReadBarrier()
	}
	padding, pads := lo.Find(o.probe(o.block).pieces, func(p piece) bool {
		return p.source.kind == scalar && (p.source.value == 0 || o.dirty == nil)
	})
	switch {
	case !pads && o.whole:
		zero()
	case !pads:
		k.when(o.offEdges(tile), func() {}, zero)
	case padding.source.value == 0:
		zero()
	default:
		buffer, _, _ := o.locate(padding, index.Expr{})
		k.ReadPage(buffer, k.Const(0), to)
		k.NoCAsyncReadBarrier()
	}
	if pads {
		return &padding.source.value
	}
	return nil
}

// eachMove loops over the blocks of a tile that hold elements other than the background.
func (o *operand) eachMove(k *kernel, tile place, to *ir.Value, background *float64, emit func(move)) {
	first, size := firstElement(tile), o.format.ElementBytes()
	blocks := func(axis, side int, body func(index.Expr)) {
		most := min(chip.TileSide/side, ceilDiv(o.shape[axis], side))
		k.upTo(k.left(ceilDiv(o.shape[axis], side), tile[axis].Times(chip.TileSide/side), most), most, body)
	}
	blocks(rowAxis, o.block.rows, func(down index.Expr) {
		blocks(colAxis, o.block.cols, func(across index.Expr) {
			row, col := down.Times(o.block.rows), across.Times(o.block.cols)
			at, element := first.with(rowAxis, first[rowAxis].Add(row)).with(colAxis, first[colAxis].Add(col)), inTile(row, col)
			m := move{slot: down.Times(chip.TileSide / o.block.cols).Add(across), to: k.Add(to, k.value(element.Times(size)))}
			if m.size = k.Const(o.block.rows * o.block.cols * size); o.block.rows == 1 {
				m.size = k.left(o.shape[colAxis]*size, at[colAxis].Times(size), o.block.cols*size)
			}
			pieces := slices.DeleteFunc(o.c.pieces(o.node, at, nil), func(p piece) bool {
				return p.source.kind == scalar && background != nil && p.source.value == *background
			})
			for _, p := range pieces {
				buffer, page, source := o.locate(p, element)
				m.sourceSize = o.c.Buffers[buffer].Format.ElementBytes()
				m.from, m.offset = func() builder.Remote { return k.Page(buffer, k.value(page)) }, source.Times(m.sourceSize)
				if len(pieces) == 1 { // outside the branch, so that its invariant parts can leave the loops
					k.value(page.Add(source))
				}
				k.when(p.guards, func() { emit(m) }, nil)
			}
		})
	})
}
