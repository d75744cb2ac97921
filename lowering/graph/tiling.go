package graph

import (
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

// tiling deals a matrix product to the grid. The grid is cut into teams of cores. A team computes one patch of the
// result at a time, each core a block of it. A row of a team needs the same tiles of the left operand and a column
// the same of the right, so the first core of each reads them and multicasts them to the rest.
type tiling struct {
	team  block // in cores
	block block // in tiles
	depth int   // tiles of the inner dimension at a time
	teams int
}

// workload is a matrix product, in tiles.
type workload struct {
	batches, rows, cols, inner int
	a, b                       *operand
	room                       int // bytes of L1 for the blocks
}

// patches is the shape of the array of patches.
func (w workload) patches(t tiling) shape {
	return newShape(w.batches, ceilDiv(w.rows, t.team.rows*t.block.rows), ceilDiv(w.cols, t.team.cols*t.block.cols))
}

// reads counts the tiles of each operand that are read.
func (w workload) reads(t tiling) (a, b int) {
	patches := w.patches(t)
	return w.batches * w.rows * w.inner * patches[colAxis], w.batches * w.cols * w.inner * patches[rowAxis]
}

func (w workload) bytes(t tiling) int {
	return t.block.rows*t.block.cols*chip.F32.TileBytes() + 2*t.depth*(t.block.rows*w.a.format.TileBytes()+t.block.cols*w.b.format.TileBytes())
}

// Estimates in cycles, which need only be good enough to rank tilings.
const (
	cyclesPerProduct  = 64
	cyclesPerTransfer = 64
	cyclesPerExchange = 1000
	dramBytesPerCycle = 200
)

const (
	maxDepth = 8
	// tolerableTraffic is how many times the least DRAM traffic a tiling may have before speed counts for less than that.
	tolerableTraffic = 1.12
)

// cost is the tiling's DRAM traffic, as a multiple of the least but no less than is tolerable, and its time.
func (w workload) cost(t tiling) (traffic, cycles float64) {
	transfers := func(o *operand) int { return lo.Ternary(o.whole, 1, chip.TileElements/o.block.rows/o.block.cols) }
	far := func(o *operand, reads int) int {
		return lo.Ternary(o.farBytes() > 0 && o.role != windows, reads*o.tileCost(), 0)
	}
	aReads, bReads := w.reads(t)
	result := w.batches * w.rows * w.cols * w.a.format.TileBytes()
	bytes := far(w.a, aReads) + far(w.b, bReads) + result
	least := far(w.a, w.batches*w.rows*w.inner) + far(w.b, w.batches*w.cols*w.inner) + result

	rounds := ceilDiv(w.patches(t).count(), t.teams)
	math := rounds * w.inner * t.block.rows * t.block.cols * cyclesPerProduct
	moves := rounds * (w.inner*max(t.block.rows*transfers(w.a), t.block.cols*transfers(w.b))*cyclesPerTransfer + w.inner/t.depth*cyclesPerExchange)
	dram := bytes / dramBytesPerCycle
	return max(float64(bytes)/float64(least), tolerableTraffic), float64(max(math, moves, dram)) + float64(math+moves+dram)/4
}

// tile tries every size of team with every block that divides the work evenly.
func (w workload) tile(grid chip.Rect) (best tiling) {
	// sides lists the sides of blocks that are the shortest for their number of patches.
	sides := func(tiles, cores int) []int {
		return lo.Filter(lo.RangeFrom(1, min(ceilDiv(tiles, cores), 64)), func(side, _ int) bool {
			return side == ceilDiv(tiles, cores*ceilDiv(tiles, cores*side)) && side*(cores-1) < tiles
		})
	}
	leastTraffic, leastCycles := math.Inf(1), math.Inf(1)
	for height := 1; height <= grid.Height(); height++ {
		for width := 1; width <= grid.Width(); width++ {
			for _, size := range lo.CrossJoin2(sides(w.rows, height), sides(w.cols, width)) {
				t := tiling{team: block{height, width}, block: block{size.A, size.B}, depth: divisorUpTo(w.inner, maxDepth)}
				for t.depth > 1 && w.bytes(t) > w.room {
					t.depth = divisorUpTo(w.inner, t.depth-1)
				}
				if w.bytes(t) > w.room {
					continue
				}
				t.teams = min((grid.Height()/height)*(grid.Width()/width), w.patches(t).count())
				if traffic, cycles := w.cost(t); traffic < leastTraffic || traffic == leastTraffic && cycles < leastCycles {
					best, leastTraffic, leastCycles = t, traffic, cycles
				}
			}
		}
	}
	return best
}

// rect is the cores of a team.
func (t tiling) rect(team int, grid chip.Rect) chip.Rect {
	across := grid.Width() / t.team.cols
	first := chip.Core{X: team % across * t.team.cols, Y: team / across * t.team.rows}
	return chip.Rect{First: first, Last: chip.Core{X: first.X + t.team.cols - 1, Y: first.Y + t.team.rows - 1}}
}

// teamOf is the inverse of rect.
func (t tiling) teamOf(core chip.Core, grid chip.Rect) int {
	return core.Y/t.team.rows*(grid.Width()/t.team.cols) + core.X/t.team.cols
}

// subblock is the largest part of a block that fits in so many DST slots, and divides the blocks at the result's edges too.
func (w workload) subblock(t tiling, slots int) (best block) {
	for rows := 1; rows <= slots; rows++ {
		for cols := 1; rows*cols <= slots; cols++ {
			divides := t.block.rows%rows+w.rows%rows+t.block.cols%cols+w.cols%cols == 0
			if area := rows * cols; divides && (area > best.rows*best.cols || area == best.rows*best.cols && rows == cols) {
				best = block{rows, cols}
			}
		}
	}
	return best
}
