package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// lineBytes is the widest alignment that a transfer can need.
const lineBytes = 64

// move is the way into a tile of some blocks that follow each other at both ends. Its numbers count elements.
type move struct {
	guards     []index.Expr
	buffer     int
	page, from index.Expr
	to         index.Expr
	slot       index.Expr // numbers the tile's blocks
	count      *ir.Value
}

// gather builds a tile from blocks. The NoC can only move bytes between addresses that are aligned alike.
// Blocks for which that is not sure go to scratch memory first, each to a line of its own, and are copied on from there.
func (o *operand) gather(k *kernel, tile place, to *ir.Value) {
	background, size := o.prefill(k, tile, to), o.format.ElementBytes()
	sourceSize := func(m move) int { return o.c.Buffers[m.buffer].Format.ElementBytes() }
	fetch := func(m move, to *ir.Value) {
		from := k.Offset(k.Page(m.buffer, k.value(m.page)), k.value(m.from.Times(sourceSize(m))))
		k.Read(from, to, k.Mul(m.count, k.Const(sourceSize(m))))
	}
	target := func(m move) *ir.Value { return k.Add(to, k.value(m.to.Times(size))) }
	blockBytes := o.block.rows * o.block.cols * size
	if lo.EveryBy(o.sources, func(source *node) bool {
		return blockBytes%lo.Ternary(o.c.storage[source].inL1, chip.L1Align, o.c.Chip.Facts().DRAMAlign) == 0
	}) && blockBytes >= chip.L1Align {
		o.eachMove(k, tile, background, func(m move) { fetch(m, target(m)) })
		return
	}

	scratch := k.scratchOf(chip.TileElements / o.block.cols * lineBytes)
	staged := func(m move) *ir.Value {
		return k.Add(scratch, k.value(m.slot.Times(lineBytes).Add(m.from.Times(sourceSize(m)).Mod(lineBytes))))
	}
	o.eachMove(k, tile, background, func(m move) { fetch(m, staged(m)) })
	k.NoCAsyncReadBarrier()
	o.eachMove(k, tile, background, func(m move) {
		if blockBytes >= chip.L1Align {
			k.Read(k.Here(staged(m)), target(m), k.Mul(m.count, k.Const(size)))
			return
		}
		together := min(o.block.cols, max(4/size, 1)) // elements in a word
		words := k.Div(m.count, k.Const(together))
		if count, known := arith.ConstantOf(m.count); known {
			words = k.Const(int(count) / together)
		}
		k.copyWords(staged(m), together*sourceSize(m), target(m), together*size, words)
	})
	k.NoCAsyncReadBarrier()
}

// copyWords loads and stores so many words, which may change size on the way.
func (k *kernel) copyWords(from *ir.Value, fromSize int, to *ir.Value, toSize int, count *ir.Value) {
	words := map[int]ir.Type{1: ir.I8, 2: ir.I16, 4: ir.I32}
	k.upTo(count, chip.FaceSide, func(i index.Expr) {
		k.Store(k.Add(to, k.value(i.Times(toSize))), k.Load(k.Add(from, k.value(i.Times(fromSize))), words[fromSize]), words[toSize])
	})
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

// eachMove loops over the blocks of a tile that hold elements other than the background. Blocks that are a face wide
// follow each other down the tile, and others across it. Where they do so in the source too, a run of them is one move.
func (o *operand) eachMove(k *kernel, tile place, background *float64, emit func(move)) {
	sides := [rank]int{rowAxis: o.block.rows, colAxis: o.block.cols}
	most := func(axis int) int { return min(chip.TileSide/sides[axis], ceilDiv(o.shape[axis], sides[axis])) }
	count := func(axis int) *ir.Value {
		return k.left(ceilDiv(o.shape[axis], sides[axis]), tile[axis].Times(chip.TileSide/sides[axis]), most(axis))
	}
	outer, inner := rowAxis, colAxis
	movesAt := func(i, j index.Expr) []move {
		row, col := lo.Ternary(outer == rowAxis, i, j), lo.Ternary(outer == rowAxis, j, i)
		return o.movesAt(tile, row.Times(o.block.rows), col.Times(o.block.cols), i.Times(most(inner)).Add(j), background)
	}
	emitAll := func(moves []move, elements *ir.Value) {
		for _, m := range moves {
			m.count = elements
			k.when(m.guards, func() { emit(m) }, nil)
		}
	}
	if o.block.cols == chip.FaceSide {
		outer, inner = inner, outer
	}
	if step := k.vars.Var(nil, most(inner)); o.formsRuns(movesAt(k.vars.Var(nil, most(outer)), step), step) {
		k.upTo(count(outer), most(outer), func(i index.Expr) {
			done, end := k.NewVar("done", k.Const(0)), count(inner)
			k.While(func() *ir.Value { return k.Compare(arith.SLT, done.Value, end) }, func() {
				j := k.vars.Var(done.Value, most(inner))
				moves := movesAt(i, j)
				blocks := k.runLength(moves, j, k.Sub(end, done.Value))
				emitAll(moves, k.Mul(blocks, k.Const(o.block.rows*o.block.cols)))
				done.Value = k.Add(done.Value, blocks)
			})
		})
		return
	}
	outer, inner = rowAxis, colAxis // what a row's blocks share is then worked out once
	k.upTo(count(outer), most(outer), func(i index.Expr) {
		k.upTo(count(inner), most(inner), func(j index.Expr) {
			moves, elements := movesAt(i, j), k.Const(o.block.rows*o.block.cols)
			if o.block.rows == 1 && o.shape[colAxis]%o.block.cols != 0 {
				elements = k.left(o.shape[colAxis], firstElement(tile)[colAxis].Add(j.Times(o.block.cols)), o.block.cols)
			}
			if len(moves) == 1 { // ahead of the branch, so that the invariant parts can leave the loops
				k.value(moves[0].page)
				k.value(moves[0].from)
			}
			emitAll(moves, elements)
		})
	})
}

// movesAt lists the moves that may bring the block at a row and column of a tile.
func (o *operand) movesAt(tile place, row, col, slot index.Expr, background *float64) []move {
	first := firstElement(tile)
	at := first.with(rowAxis, first[rowAxis].Add(row)).with(colAxis, first[colAxis].Add(col))
	return lo.FilterMap(o.c.pieces(o.node, at, nil), func(p piece, _ int) (move, bool) {
		if p.source.kind == scalar && background != nil && p.source.value == *background {
			return move{}, false
		}
		m := move{guards: p.guards, to: inTile(row, col), slot: slot}
		m.buffer, m.page, m.from = o.locate(p, m.to)
		return m, true
	})
}

// shortestRun is the least that runs must be able to reach, for finding their ends to pay.
const shortestRun = 4

// formsRuns reports whether a step to the next block mostly leads to the next elements of the same source tile.
func (o *operand) formsRuns(moves []move, step index.Expr) bool {
	isTrimmed := o.shape[colAxis]%o.block.cols != 0 && (o.block.cols < chip.FaceSide || slices.Contains(o.dirty, colAxis))
	return !isTrimmed && lo.EveryBy(moves, func(m move) bool {
		return m.page.Slope(step) == 0 && m.from.Slope(step) == o.block.rows*o.block.cols && m.to.Slope(step) == m.from.Slope(step) &&
			lo.EveryBy(m.rooms(step), func(room index.Expr) bool { _, high := room.Range(); return high+1 >= shortestRun })
	})
}

func (m move) rooms(step index.Expr) []index.Expr {
	return lo.FlatMap(append([]index.Expr{m.page, m.from, m.to}, m.guards...), func(e index.Expr, _ int) []index.Expr { return e.Rooms(step) })
}

// runLength is how many blocks from this one on, up to some limit, each of the moves would take together.
func (k *kernel) runLength(moves []move, step index.Expr, limit *ir.Value) *ir.Value {
	var rooms []index.Expr
	for _, m := range moves {
		rooms = slices.Concat(rooms, m.rooms(step), lo.Map(m.guards, func(guard index.Expr, _ int) index.Expr { return guard.SignRoom(step) }))
	}
	further := k.Sub(limit, k.Const(1))
	for i, room := range rooms {
		if _, high := room.Range(); high >= 0 && !slices.ContainsFunc(rooms[:i], room.Equal) {
			further = k.Binary(arith.MinUI, further, k.value(room)) // without its sign, a negative room is larger than any
		}
	}
	return k.Add(further, k.Const(1))
}
