package enginetest

import (
	"fmt"
	"math"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/tile"
)

// rig is what a case works with. Its operands are the four tiles at the front of a and of b.
type rig struct {
	*dsl.DST
	kernel                  *dsl.Kernel
	slots                   int
	a, b, ones, scaler, out dsl.CB
}

// section computes in DST, and packs so many slots.
func (r rig) section(slots int, math func()) {
	r.Acquire()
	math()
	r.Commit().Wait()
	for slot := range slots {
		r.Pack(slot, r.out)
	}
	r.Release()
}

// tiles gives the elements of an operand.
type tiles func(tile, row, col int) float64

// engineCase fills so many pages of the output CB. Want is what they would hold in exact arithmetic, or NaN for anything.
type engineCase struct {
	name  string
	tiles int
	run   func(r rig)
	want  func(a, b tiles, tile, row, col int) float64
	size  float64 // of its results, roughly, if that is over 1
}

// inDST is a case that is one section.
func inDST(name string, slots int, math func(r rig), want func(a, b tiles, tile, row, col int) float64) engineCase {
	return engineCase{name: name, tiles: slots, run: func(r rig) { r.section(slots, func() { math(r) }) }, want: want}
}

func (c engineCase) ofSize(size float64) engineCase {
	c.size = size
	return c
}

const scale = 0.75 // what the scaler holds

var grains = map[dsl.Grain]string{dsl.PerRow: "row", dsl.PerColumn: "column", dsl.PerTile: "tile"}

// at is where a tile of a grain keeps the value for an element.
func at(grain dsl.Grain, row, col int) (int, int) {
	if grain&dsl.PerRow != 0 {
		col = 0
	}
	if grain&dsl.PerColumn != 0 {
		row = 0
	}
	return row, col
}

// reduced folds the elements of some tiles whose value is kept at a place. Elsewhere it is 0.
func reduced(a tiles, count int, grain dsl.Grain, row, col int, start float64, fold func(x, y float64) float64) float64 {
	if r, c := at(grain, row, col); r != row || c != col {
		return 0
	}
	for i := range count * 1024 {
		if r, c := at(grain, i/32%32, i%32); r == row && c == col {
			start = fold(start, a(i/1024, i/32%32, i%32))
		}
	}
	return start
}

func plus(x, y float64) float64 { return x + y }

func dot(left, right func(k int) float64) (sum float64) {
	for k := range 32 {
		sum += left(k) * right(k)
	}
	return sum
}

func product(a, b tiles, tileA, tileB, row, col int) float64 {
	return dot(func(k int) float64 { return a(tileA, row, k) }, func(k int) float64 { return b(tileB, k, col) })
}

func transposed(a tiles) tiles { return func(tile, row, col int) float64 { return a(tile, col, row) } }

func grainCases(grain dsl.Grain) []engineCase {
	name := func(op string) string { return fmt.Sprint(op, "-per-", grains[grain]) }
	spread := func(b tiles, tile, row, col int) float64 {
		row, col = at(grain, row, col)
		return b(tile, row, col)
	}
	factor, size := scale, 16.0
	if grain == dsl.PerTile {
		factor, size = scale*scale, 64
	}
	return []engineCase{
		inDST(name("broadcast"), 2, func(r rig) { r.BroadcastTile(grain, r.b, 0, 0).BroadcastTile(grain, r.b, 1, 1) },
			func(_, b tiles, t, i, j int) float64 { return spread(b, t, i, j) }),
		inDST(name("add"), 1, func(r rig) { r.AddBroadcast(grain, r.a, r.b, 1, 2, 0) },
			func(a, b tiles, _, i, j int) float64 { return a(1, i, j) + spread(b, 2, i, j) }),
		inDST(name("sum"), 1, func(r rig) {
			for t := range r.kernel.Range(3) {
				r.ReduceSum(grain, r.a, r.scaler, t, 0, 0)
			}
		}, func(a, _ tiles, _, i, j int) float64 { return factor * reduced(a, 3, grain, i, j, 0, plus) }).ofSize(size),
		inDST(name("sub"), 1, func(r rig) { r.SubBroadcast(grain, r.b, r.a, 0, 3, 0) },
			func(a, b tiles, _, i, j int) float64 { return b(0, i, j) - spread(a, 3, i, j) }),
		inDST(name("max"), 1, func(r rig) { r.ReduceMax(grain, r.b, r.ones, 0, 0, 0).ReduceMax(grain, r.b, r.ones, 1, 0, 0) },
			func(_, b tiles, _, i, j int) float64 { return reduced(b, 2, grain, i, j, math.Inf(-1), math.Max) }),
		inDST(name("mul"), 1, func(r rig) { r.MulBroadcast(grain, r.a, r.b, 0, 0, 0).MulBroadcast(grain, r.a, r.b, 1, 1, 0) },
			func(a, b tiles, _, i, j int) float64 {
				return a(0, i, j)*spread(b, 0, i, j) + a(1, i, j)*spread(b, 1, i, j)
			}),
		inDST(name("sum-beside-copy"), 2, func(r rig) { r.CopyTile(r.a, 0, 0).ReduceSum(grain, r.b, r.ones, 0, 0, 1).AddToSlot(r.a, 1, 1) },
			func(a, b tiles, t, i, j int) float64 {
				if t == 0 {
					return a(0, i, j)
				}
				if row, col := at(grain, i, j); row != i || col != j {
					return math.NaN()
				}
				return reduced(b, 1, grain, i, j, a(1, i, j), plus)
			}).ofSize(size),
	}
}

func reuseCase(name string, op func(*dsl.DST, dsl.CB, dsl.Integer, dsl.Integer) *dsl.DST, want func(slot, tile float64) float64) engineCase {
	return inDST(name, 4, func(r rig) {
		for t := range r.kernel.Range(4) {
			op(r.AddTiles(r.a, r.b, t, t, t), r.b, 0, t)
		}
	}, func(a, b tiles, t, i, j int) float64 { return want(a(t, i, j)+b(t, i, j), b(0, i, j)) }).ofSize(2)
}

// blockCase multiplies blocks whose tiles, right(k, col) among them, start at the front.
func blockCase(name string, shape dsl.BlockProduct, right func(k, col int) int) engineCase {
	return inDST(name, shape.Rows*shape.Cols, func(r rig) { r.MatmulBlock(r.a, r.b, 0, 0, 0, shape) },
		func(a, b tiles, t, i, j int) (sum float64) {
			if shape.Transposed {
				b = transposed(b)
			}
			for k := range shape.Inner {
				sum += product(a, b, t/shape.Cols*shape.Inner+k, right(k, t%shape.Cols), i, j)
			}
			return sum
		}).ofSize(8)
}

// placeOf is the tile, row and column of the element that is stored at an index.
func placeOf(index int) (t, row, col int) {
	face := index / 256 % 4
	return index / 1024, face/2*16 + index/16%16, face%2*16 + index%16
}

func tilizeCase(rows, cols int) engineCase {
	return engineCase{
		name: fmt.Sprintf("tilize-%dx%d", rows, cols), tiles: rows * cols, run: func(r rig) { r.Tilize(r.a, r.out, rows, cols) },
		want: func(a, _ tiles, t, i, j int) float64 { return a(placeOf((t/cols*32+i)*cols*32 + t%cols*32 + j)) },
	}
}

func untilizeCase(rows, cols int, byUnpacker bool) engineCase {
	c := engineCase{name: fmt.Sprintf("untilize-%dx%d", rows, cols), tiles: rows * cols, run: func(r rig) { r.Untilize(r.b, r.out, rows, cols) }}
	if byUnpacker {
		c.name, c.run = "unpacker-"+c.name, func(r rig) { r.Untilize(r.b, r.out, rows, r.kernel.Int(cols)) }
	}
	c.want = func(_, b tiles, t, i, j int) float64 {
		index := t*1024 + tile.Index(i, j)
		row, col := index/(cols*32), index%(cols*32)
		return b(row/32*cols+col/32, row%32, col%32)
	}
	return c
}

// overwritingCase has each kind of op that sets a slot do so where the SFPU has just been, at the far end of DST.
func overwritingCase() engineCase {
	type step struct {
		run  func(r rig, slot int)
		want func(a, b tiles, i, j int) float64
	}
	steps := []step{
		{func(r rig, s int) { r.CopyTile(r.a, 1, s) }, func(a, _ tiles, i, j int) float64 { return a(1, i, j) }},
		{func(r rig, s int) { r.AddTiles(r.a, r.b, 1, 1, s) }, func(a, b tiles, i, j int) float64 { return a(1, i, j) + b(1, i, j) }},
		{func(r rig, s int) { r.TransposeTile(r.a, 1, s) }, func(a, _ tiles, i, j int) float64 { return a(1, j, i) }},
		{func(r rig, s int) { r.BroadcastTile(dsl.PerRow, r.b, 1, s) }, func(_, b tiles, i, _ int) float64 { return b(1, i, 0) }},
		{func(r rig, s int) { r.MulSlotBy(r.a, 1, s) }, func(a, _ tiles, i, j int) float64 { return 0.5 * a(1, i, j) }},
		{func(r rig, s int) { r.BroadcastTile(dsl.PerColumn, r.b, 1, s) }, func(_, b tiles, _, j int) float64 { return b(1, 0, j) }},
		{func(r rig, s int) { r.SubSlotFrom(r.b, 1, s) }, func(_, b tiles, i, j int) float64 { return b(1, i, j) - 0.5 }},
		{func(r rig, s int) { r.BroadcastTile(dsl.PerTile, r.a, 1, s) }, func(a, _ tiles, _, _ int) float64 { return a(1, 0, 0) }},
		{func(r rig, s int) { r.SubBroadcast(dsl.PerRow, r.a, r.b, 1, 1, s) }, func(a, b tiles, i, j int) float64 { return a(1, i, j) - b(1, i, 0) }},
	}
	return engineCase{name: "overwrite", tiles: len(steps), run: func(r rig) {
		for _, s := range steps {
			last := r.slots - 1
			r.Acquire().Fill(last, 0.5).Fill(last-1, 0.25)
			s.run(r, last)
			r.Sub(last, last-1, last).Commit().Wait().Pack(last, r.out).Release()
		}
	}, want: func(a, b tiles, t, i, j int) float64 { return steps[t].want(a, b, i, j) - 0.25 }}
}

// allCases are in an order that makes each kind of init follow many others.
func allCases() []engineCase {
	cases := grainCases(dsl.PerRow)
	cases = append(cases,
		inDST("transpose", 2, func(r rig) { r.TransposeTile(r.a, 2, 0).TransposeTile(r.a, 3, 1) },
			func(a, _ tiles, t, i, j int) float64 { return a(2+t, j, i) }),
		blockCase("block-2x2x2", dsl.BlockProduct{Rows: 2, Inner: 2, Cols: 2}, func(k, col int) int { return k*2 + col }),
		tilizeCase(1, 3),
		reuseCase("add-to-slot", (*dsl.DST).AddToSlot, plus),
		untilizeCase(2, 2, false),
		blockCase("block-3x1x1", dsl.BlockProduct{Rows: 3, Inner: 1, Cols: 1}, func(int, int) int { return 0 }),
		reuseCase("mul-slot-by", (*dsl.DST).MulSlotBy, func(x, y float64) float64 { return x * y }),
	)
	cases = append(cases, grainCases(dsl.PerColumn)...)
	cases = append(cases,
		untilizeCase(1, 3, false),
		tilizeCase(2, 2),
		blockCase("block-strided", dsl.BlockProduct{Rows: 1, Inner: 2, Cols: 1, Stride: 3}, func(k, _ int) int { return k * 3 }),
		blockCase("block-transposed", dsl.BlockProduct{Rows: 2, Inner: 2, Cols: 2, Transposed: true}, func(k, col int) int { return col*2 + k }),
		untilizeCase(1, 3, true),
		reuseCase("sub-from-slot", (*dsl.DST).SubFromSlot, func(x, y float64) float64 { return x - y }),
		blockCase("block-1x1x3-transposed", dsl.BlockProduct{Rows: 1, Inner: 1, Cols: 3, Transposed: true}, func(_, col int) int { return col }),
		reuseCase("sub-slot-from", (*dsl.DST).SubSlotFrom, func(x, y float64) float64 { return y - x }),
		engineCase{name: "accumulate", tiles: 2, size: 2, run: func(r rig) {
			for pass := range r.kernel.Range(2) {
				r.Acquire().CopyBlock(r.a, pass.Mul(2), 0, 2).Commit()
				r.Wait().AccumulateIf(pass.Gt(0)).PackAt(0, r.out, 0).PackAt(1, r.out, 1).Release()
			}
			r.Acquire().MulTiles(r.a, r.b, 0, 0, 0).MulTiles(r.a, r.b, 1, 1, 1).Commit().Wait().PackBlock(0, r.out, 2).Accumulate(false).Release()
		}, want: func(a, b tiles, t, i, j int) float64 { return a(t, i, j)*(1+b(t, i, j)) + a(2+t, i, j) }},
		untilizeCase(2, 2, true),
		overwritingCase(),
		inDST("matmul-between-sfpu", 3, func(r rig) {
			for t := range r.kernel.Range(3) {
				r.MatmulTiles(r.a, r.b, t, t, t).Abs(t)
			}
		}, func(a, b tiles, t, i, j int) float64 { return math.Abs(product(a, b, t, t, i, j)) }).ofSize(8),
	)
	return append(cases, grainCases(dsl.PerTile)...)
}
