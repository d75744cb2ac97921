package graph

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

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
