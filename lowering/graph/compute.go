package graph

import (
	"cmp"
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/expr"
)

// store pushes so many results of an expression.
func (k *kernel) store(r ring, tiles int, e *expr.Expr) {
	k.reserve(r, tiles)
	k.pack(r, tiles, e)
	k.push(r, tiles)
}

// pack puts so many results of an expression in the next tiles of the block that is reserved.
func (k *kernel) pack(r ring, tiles int, e *expr.Expr) {
	k.err = cmp.Or(k.err, expr.On(k.Kernel).Store(r.index, k.Const(tiles), e))
}

// eval computes an expression into a slot. The slots below it stay as they are, and those above may change.
func (k *kernel) eval(slot int, e *expr.Expr) {
	k.err = cmp.Or(k.err, expr.On(k.Kernel).Eval(slot, 1, e, lo.Range(k.Spec.DSTSlots())[slot+1:]...))
}

// inDST takes DST, does math in it, packs and gives it back.
func (k *kernel) inDST(math, pack func()) {
	k.TileRegsAcquire()
	math()
	k.TileRegsCommit()
	k.TileRegsWait()
	pack()
	k.TileRegsRelease()
}

// produce pushes the first slots that math leaves, one to each ring.
func (k *kernel) produce(math func(), rings ...ring) {
	for _, r := range rings {
		k.reserve(r, 1)
	}
	k.inDST(math, func() {
		for slot, r := range rings {
			k.PackTile(k.Const(slot), k.CB(r.index), k.Const(0))
		}
	})
	for _, r := range rings {
		k.push(r, 1)
	}
}

// packAt packs a slot into any tile of the block that is reserved.
func (k *kernel) packAt(slot *ir.Value, r ring, tile *ir.Value) {
	k.PackTile(slot, k.CB(r.index), tile).Attrs.Set("out_of_order", ir.Bool(true))
}

// combiner is a sum or a maximum.
type combiner struct {
	isMax  bool
	format chip.Format
}

func (c combiner) apply(x, y *expr.Expr) *expr.Expr { return lo.Ternary(c.isMax, maximum, add)(x, y) }

// neutral is the element that changes nothing.
func (c combiner) neutral() *expr.Expr {
	least := lo.Ternary(c.format.IsInteger(), math.MinInt32, math.Inf(-1))
	return number(lo.Ternary(c.isMax, least, 0), c.format)
}

// across combines the elements of a slot's tile along an axis, and leaves the result in all of them.
// The vector unit does it: the matrix unit would keep only 11 bits.
func (k *kernel) across(slot int, c combiner, axis int) {
	if axis < rowAxis {
		return
	}
	reduction := sfpu.Reduction{Grain: lo.Ternary(axis == colAxis, chip.PerRow, chip.PerColumn), Max: c.isMax, Integers: c.format.IsInteger()}
	for _, op := range reduction.NewOps(k.Pos, k.Const(slot)) {
		k.Append(op)
	}
}

// number is a constant. An integer one is made a tile, since a bare constant would count as a float.
func number(value float64, format chip.Format) *expr.Expr {
	if format.IsInteger() {
		return expr.Apply("FillInt", expr.Const(value))
	}
	return expr.Const(value)
}

// formula makes expressions of a group's members, for the tile at one place.
type formula struct {
	*group
	k     *kernel
	at    place
	known func(*node) *expr.Expr // gives whatever is in a CB, and nil for the rest
	made  map[*node]*expr.Expr
}

func (g *group) formula(k *kernel, at place, known func(*node) *expr.Expr) formula {
	return formula{g, k, at, known, map[*node]*expr.Expr{}}
}

func (f formula) of(n *node) *expr.Expr {
	if f.made[n] == nil {
		f.made[n] = f.make(n)
	}
	return f.made[n]
}

func (f formula) make(n *node) *expr.Expr {
	switch e := f.known(n); {
	case e != nil:
		return e
	case n.kind == scalar:
		return number(n.value, n.format)
	case n.kind == position:
		return expr.Scalar(f.k.value(f.at[n.axis].Times(lo.Ternary(n.axis >= rowAxis, chip.TileSide, 1))), n.format)
	case n.role == spreads: // of a thin member, whose tile is the same all along the axis
		return f.of(n.args[0])
	}
	return n.function(lo.Map(n.args, func(arg *node, _ int) *expr.Expr { return f.argument(arg) })...)
}

// argument rounds a member that is stored too, so that this group sees the very values that later ones do.
func (f formula) argument(n *node) *expr.Expr {
	if n.format == chip.BF16 && n.shape == f.shape && lo.Contains(f.stored, n) {
		return expr.Typecast(f.of(n), chip.BF16)
	}
	return f.of(n)
}

// leaves lists the nodes that computing some members needs from CBs: those from outside the group, and those that are held.
func (g *group) leaves(members []*node, isHeld func(*node) bool) (leaves []*node) {
	seen := map[*node]bool{}
	var visit func(*node)
	visit = func(n *node) {
		switch isInside := g.has(n) || n.role == spreads && g.has(n.args[0]); {
		case seen[n] || n.isNumber():
		case !isInside || isHeld(n):
			leaves = append(leaves, n)
		default:
			lo.ForEach(n.args, func(arg *node, _ int) { visit(arg) })
		}
		seen[n] = true
	}
	lo.ForEach(members, func(n *node, _ int) { visit(n) })
	return leaves
}

// takesPositions reports whether the group's expressions differ from tile to tile, so that it must take them one at a time.
func (g *group) takesPositions() bool {
	return lo.SomeBy(g.members, func(n *node) bool { return lo.SomeBy(n.args, func(arg *node) bool { return arg.kind == position }) })
}

// evalAlone is eval for an expression that needs no other slots than those it reads.
func (k *kernel) evalAlone(slot int, e *expr.Expr) {
	k.err = cmp.Or(k.err, expr.On(k.Kernel).Eval(slot, 1, e))
}
