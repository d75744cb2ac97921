package graph

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// Every shape here has all the axes that there can be, with 1s in front. Tiles span the last two.
const (
	rank    = ir.MaxRank
	rowAxis = rank - 2
	colAxis = rank - 1
	noAxis  = -1
)

type shape [rank]int

func newShape(dims ...int) shape { return shape(ttir.Shape(dims).AtRank(rank)) }

func (s shape) with(axis, size int) shape { s[axis] = size; return s }

func (s shape) count() int { return lo.Product(s[:]) }

func (s shape) batches() int { return lo.Product(s[:rowAxis]) }

// tiles is the shape of the array of tiles that holds a tensor of this shape.
func (s shape) tiles() shape {
	return s.with(rowAxis, chip.TilesFor(s[rowAxis])).with(colAxis, chip.TilesFor(s[colAxis]))
}

// ragged reports whether the last tile along an axis has padding.
func (s shape) ragged(axis int) bool { return axis >= rowAxis && s[axis]%chip.TileSide != 0 }

func (s shape) transposed() shape { return s.with(rowAxis, s[colAxis]).with(colAxis, s[rowAxis]) }

// place is the position of an element in a tensor, or of a tile among its tiles.
type place [rank]index.Expr

func (p place) with(axis int, at index.Expr) place { p[axis] = at; return p }

func (p place) transposed() place { return p.with(rowAxis, p[colAxis]).with(colAxis, p[rowAxis]) }

// number counts places in row-major order.
func (s shape) number(at place) index.Expr { return join(s[:], at[:]) }

// place is the inverse of number.
func (s shape) place(number index.Expr) (at place) {
	separate(s[:], number, at[:])
	return at
}

func join(sizes []int, at []index.Expr) (number index.Expr) {
	for i, size := range sizes {
		if size > 1 {
			number = number.Times(size).Add(at[i])
		}
	}
	return number
}

func separate(sizes []int, number index.Expr, at []index.Expr) {
	for i := len(sizes) - 1; i >= 0; i-- {
		if lo.Product(sizes[:i]) == 1 { // the number is in range, so the rest of it is all
			at[i] = lo.Ternary(sizes[i] > 1, number, index.Expr{})
			return
		}
		number, at[i] = number.DivMod(sizes[i])
	}
}

func ceilDiv(n, by int) int { return (n + by - 1) / by }

// divisorUpTo is the largest divisor of n that is no more than limit, or else 1.
func divisorUpTo(n, limit int) int {
	d := max(min(n, limit), 1)
	for n%d != 0 {
		d--
	}
	return d
}
