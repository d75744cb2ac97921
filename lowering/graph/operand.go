package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/lowering/expr"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// piece is where the element at some place of a view comes from, provided that none of its guards is negative.
type piece struct {
	source *node // stored, or a scalar
	at     place
	guards []index.Expr
}

// pieces follows a place through views. Whatever its value, exactly one piece applies.
func (c *compiler) pieces(n *node, at place, guards []index.Expr) (pieces []piece) {
	if slices.ContainsFunc(guards, func(guard index.Expr) bool { _, high := guard.Range(); return high < 0 }) {
		return nil
	}
	if _, isStored := c.find(n); isStored || n.kind == scalar {
		return []piece{{n, at, guards}}
	}
	if n.kind == view {
		return c.pieces(n.args[0], n.locate(at), guards)
	}
	for i, part := range n.args {
		along, inside := at[n.axis], slices.Clip(guards)
		if i > 0 {
			inside = append(inside, along)
		}
		if i < len(n.args)-1 {
			inside = append(inside, index.Const(part.shape[n.axis]-1).Sub(along))
		}
		pieces = append(pieces, c.pieces(part, at.with(n.axis, lo.Ternary(part.shape[n.axis] > 1, along, index.Expr{})), inside)...)
		at[n.axis] = along.Plus(-part.shape[n.axis])
	}
	return pieces
}

// needs says what a template asks of an operand's tiles.
type needs uint8

const (
	cleanRows    needs = 1 << iota // zeros in the rows that are padding
	cleanCols                      // likewise
	mayBroadcast                   // a row, column or element will do for a tile that repeats it
)

func cleanAlong(axis int) needs { return lo.Ternary(axis == rowAxis, cleanRows, cleanCols) }

// block is a rectangle of elements that lie together both in a tile of a view and in one of its source.
type block struct{ rows, cols int }

var wholeTile = block{chip.TileSide, chip.TileSide}

// operand is a plan for reading a node's tiles.
type operand struct {
	*node
	c     *compiler
	needs needs

	whole     bool   // each tile is a tile of a source
	broadcast string // of that tile, only the first "row", "col" or "scalar" counts
	dirty     []int  // the axes whose last tile must be gathered after all, for the sake of its padding
	block     block  // what a gather moves at a time
	varies    [rank]bool
	sources   []*node
}

func (c *compiler) newOperand(n *node, needs needs) *operand {
	o := &operand{node: n, c: c, needs: needs}
	p := o.probe(wholeTile)
	o.sources = lo.Uniq(lo.FilterMap(p.pieces, func(piece piece, _ int) (*node, bool) { return piece.source, piece.source.kind != scalar }))
	for axis := range rank {
		o.varies[axis] = slices.ContainsFunc(p.pieces, func(piece piece) bool {
			return slices.ContainsFunc(append(piece.at[:], piece.guards...), func(e index.Expr) bool { return e.Uses(p.blocks[axis]) })
		})
	}
	if o.whole = p.holds(false, false); !o.whole && needs&mayBroadcast != 0 && len(p.pieces) == 1 {
		o.broadcast = lo.If(p.holds(true, true), "scalar").ElseIf(p.holds(true, false), "row").ElseIf(p.holds(false, true), "col").Else("")
		o.whole = o.broadcast != ""
	}
	for _, axis := range []int{rowAxis, colAxis} {
		if needs&cleanAlong(axis) != 0 && n.shape.ragged(axis) && (!o.whole || !p.isClean(axis)) {
			o.dirty = append(o.dirty, axis)
		}
	}
	o.block = o.largestBlock()
	return o
}

// largestBlock is a whole number of a face's rows, or else part of one.
func (o *operand) largestBlock() block {
	b := block{1, chip.FaceSide}
	for ; b.cols > 1; b.cols /= 2 {
		// A reader copies less than the NoC's least in words, and so cannot stop at the tensor's edge.
		isWords := b.cols*o.format.ElementBytes() < chip.L1Align
		if (!isWords || o.shape[colAxis]%b.cols == 0) && o.probe(b).holds(false, false) {
			break
		}
	}
	if b.cols < chip.FaceSide || slices.Contains(o.dirty, colAxis) {
		return b
	}
	for b.rows < chip.FaceSide && o.shape[rowAxis]%(2*b.rows) == 0 && o.probe(block{2 * b.rows, b.cols}).holds(false, false) {
		b.rows *= 2
	}
	return b
}

// probe follows the elements of any one block through the operand's views.
type probe struct {
	*operand
	size     block
	blocks   place      // which block it is
	row, col index.Expr // which element of it
	at       place
	pieces   []piece
}

func (o *operand) probe(b block) probe {
	var vars index.Space
	p := probe{operand: o, size: b}
	for axis, size := range o.shape.with(rowAxis, ceilDiv(o.shape[rowAxis], b.rows)).with(colAxis, ceilDiv(o.shape[colAxis], b.cols)) {
		p.blocks[axis] = vars.Var(nil, size)
	}
	p.row, p.col = vars.Var(nil, min(b.rows, o.shape[rowAxis])), vars.Var(nil, min(b.cols, o.shape[colAxis]))
	p.at = p.blocks.with(rowAxis, p.blocks[rowAxis].Times(b.rows).Add(p.row)).with(colAxis, p.blocks[colAxis].Times(b.cols).Add(p.col))
	p.pieces = o.c.pieces(o.node, p.at, nil)
	return p
}

// holds reports whether the block is an aligned block of one source; or just that block's first row or column, repeated.
func (p probe) holds(repeatsRow, repeatsCol bool) bool {
	varies := func(e index.Expr) bool { return e.Uses(p.row, p.col) }
	return lo.EveryBy(p.pieces, func(piece piece) bool {
		if slices.ContainsFunc(piece.guards, func(guard index.Expr) bool { return varies(guard.Div(chip.TileSide)) }) {
			return false
		}
		if piece.source.kind == scalar {
			return true
		}
		first := piece.at
		if !repeatsRow {
			first[rowAxis] = first[rowAxis].Sub(p.row)
		}
		if !repeatsCol {
			first[colAxis] = first[colAxis].Sub(p.col)
		}
		return !slices.ContainsFunc(first[:], varies) && first[rowAxis].Mod(p.size.rows).IsZero() && first[colAxis].Mod(p.size.cols).IsZero() &&
			piece.source.format.TileBytes() == p.format.TileBytes()
	})
}

// isClean reports whether whole tiles come with zeros past the operand's end along an axis.
func (p probe) isClean(axis int) bool {
	return lo.EveryBy(p.pieces, func(piece piece) bool {
		if piece.source.kind == scalar {
			return piece.source.value == 0
		}
		shift, isShift := piece.at[axis].Sub(p.at[axis]).Constant()
		return p.c.storage[piece.source].clean && isShift && shift+p.shape[axis] >= piece.source.shape[axis]
	})
}

// spreadsItself reports whether the reader repeats a broadcast tile's elements. Unpacking them so would keep only 11 bits.
func (o *operand) spreadsItself() bool { return o.broadcast != "" && o.format.ElementBytes() == 4 }

// readsOneRow reports whether the reader fetches no more of a tile than its first row.
func (o *operand) readsOneRow() bool {
	return (o.broadcast == "row" || o.broadcast == "scalar") && !o.format.IsBlock()
}

// leaf is a tile that the operand's reader fetched, as an expression.
func (o *operand) leaf(tile *expr.Expr) *expr.Expr {
	if o.broadcast == "" || o.spreadsItself() {
		return tile
	}
	return expr.Broadcast(tile, o.broadcast)
}

// plan makes the operand for a template. A gather that the template would repeat gets a launch of its own first.
func (c *compiler) plan(n *node, needs needs, repeated bool) *operand {
	o := c.newOperand(n, needs)
	switch _, isStored := c.find(n); {
	case o.whole || isStored || n.role == windows:
	case n.role == spreads && n.args[0].isView() && !n.args[0].kept:
		return c.newOperand(new(spreadView(c.storeForNow(n.args[0]), n.shape)), needs)
	case repeated:
		return c.newOperand(c.storeForNow(n), needs)
	}
	return o
}
