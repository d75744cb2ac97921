package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

// rereadShare is how much a launch may add to its least DRAM traffic by reading operands more than once.
const rereadShare = 0.2

// reading is how many tiles of an operand a launch reads.
type reading struct {
	*operand
	tiles int
}

// excess is about how many bytes of DRAM it reads again.
func (r reading) excess() int {
	far := r.farBytes()
	return lo.Ternary(far > 0, max(r.tiles*r.tileCost()-far, 0), 0)
}

// limitTraffic copies to L1 the operands that a launch would read again most, until it reads few enough again.
func (c *compiler) limitTraffic(readings []reading, results ...*node) {
	sources := lo.Uniq(lo.FlatMap(readings, func(r reading, _ int) []*node { return r.sources }))
	least := lo.SumBy(append(sources, results...), (*node).bytes)
	slices.SortStableFunc(readings, func(a, b reading) int { return b.excess() - a.excess() })
	for _, r := range readings {
		if float64(lo.SumBy(readings, reading.excess)) > rereadShare*float64(least) && r.excess() > 0 {
			lo.ForEach(r.sources, func(source *node, _ int) { c.bringNear(source) })
		}
	}
}

func (n *node) bytes() int { return n.shape.tiles().count() * n.format.TileBytes() }

// farBytes is the size of the operand's sources that are in DRAM.
func (o *operand) farBytes() int {
	return lo.SumBy(o.sources, func(source *node) int { return lo.Ternary(o.c.storage[source].inL1, 0, source.bytes()) })
}

// tileCost is about how many bytes reading one tile moves.
func (o *operand) tileCost() int {
	switch size := o.format.TileBytes(); {
	case o.readsOneRow():
		return size / chip.TileSide
	case o.whole:
		return size
	default:
		return size * min(o.shape[colAxis], chip.TileSide) / chip.TileSide
	}
}
