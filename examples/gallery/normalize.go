package gallery

import (
	"maps"
	"math"
	"slices"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
)

// The CBs of a program that works on whole rows.
const (
	inCB = iota
	onesCB
	maskCB
	foldedCB
	firstStatCB
	secondStatCB
	expsCB
	gammaCB
	betaCB
	outCB
)

// Softmax computes y = exp(x - max) / sum(exp(x - max)) along each row of x.
// A core takes 32 rows at a time, which must fit in its L1.
func Softmax(chip dsl.Chip, rows, cols int) *dsl.Program {
	p := dsl.NewProgram("softmax", chip)
	b := newBands(p, chip, rows, cols, dsl.Streams{})
	b.cores.CB(expsCB, dsl.F32, b.width)

	b.compute(func(kernel *dsl.Kernel, dst *dsl.DST, x, y dsl.CB, each rowReducer) {
		largest := each.max(firstStatCB, x.Tile)
		kernel.Scope(func() { dst.StoreBlock(kernel.CB(expsCB).Produce(b.width), b.width, x.Block(0).Sub(largest).Exp()) })
		exps := kernel.CB(expsCB).Consume(b.width)
		scale := each.sum(secondStatCB, exps.Tile, dsl.Tile.Recip)
		dst.StoreBlock(y, b.width, exps.Block(0).Mul(scale))
	})
	return p
}

// LayerNorm computes y = (x - mean) / sqrt(variance + epsilon) * gamma + beta along each row of x. Gamma and beta are 1 x cols.
// A core takes 32 rows at a time, which must fit in its L1.
func LayerNorm(chip dsl.Chip, rows, cols int, epsilon float64) *dsl.Program {
	p := dsl.NewProgram("layer_norm", chip)
	b := newBands(p, chip, rows, cols, dsl.Streams{gammaCB: p.Input("gamma", dsl.BF16, 1, cols), betaCB: p.Input("beta", dsl.BF16, 1, cols)})
	share := 1 / float64(cols)

	b.compute(func(kernel *dsl.Kernel, dst *dsl.DST, x, y dsl.CB, each rowReducer) {
		mean := each.sum(firstStatCB, x.Tile, func(sum dsl.Tile) dsl.Tile { return sum.Mul(share) })
		scale := each.sum(secondStatCB,
			func(t dsl.Integer) dsl.Tile { return x.Tile(t).Sub(mean).Square() },
			func(sum dsl.Tile) dsl.Tile { return sum.Mul(share).Add(epsilon).Rsqrt() })
		gamma, beta := kernel.CB(gammaCB).Block(0).BroadcastRow(), kernel.CB(betaCB).Block(0).BroadcastRow()
		dst.StoreBlock(y, b.width, x.Block(0).Sub(mean).Mul(scale).Mul(gamma).Add(beta))
	})
	return p
}

// bands streams "x" to "y" in bands of 32 rows, which are dealt out among the cores.
type bands struct {
	cores    *dsl.Cores
	share    dsl.Split
	width    int         // in tiles
	resident dsl.Streams // buffers that are read once, and stay in their CBs
}

func newBands(p *dsl.Program, chip dsl.Chip, rows, cols int, resident dsl.Streams) bands {
	x, y := p.Input("x", dsl.BF16, rows, cols), p.Output("y", dsl.BF16, rows, cols)
	ones := func(cols int) device.Array { return device.NewArray(slices.Repeat([]float32{1}, 32*cols), 32, cols) }
	resident[onesCB] = p.Constant("ones", dsl.F32, ones(32))
	resident[maskCB] = p.Constant("mask", dsl.BF16, ones(max(cols-1, 0)%32+1)) // its padding is zeros, where a row's last tile has its own

	cores := p.On(chip.Grid())
	b := bands{cores, cores.Split(tilesFor(rows)), tilesFor(cols), resident}
	cores.CB(inCB, dsl.BF16, 2*b.width)
	cores.CB(outCB, dsl.BF16, 2*b.width)
	for _, cb := range []int{foldedCB, firstStatCB, secondStatCB} {
		cores.CB(cb, dsl.F32, 1)
	}
	b.eachResident(func(cb int, buffer dsl.Buffer) { cores.CB(cb, buffer.Format(), buffer.Tiles()) })

	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		read := func(cb int, from dsl.Buffer, first dsl.Int, tiles int) {
			for t := range kernel.Range(tiles) {
				noc.ReadTile(from, first.Add(t), kernel.CB(cb).Produce(1).WritePtr()).ReadBarrier()
			}
		}
		b.eachResident(func(cb int, buffer dsl.Buffer) { read(cb, buffer, kernel.Int(0), buffer.Tiles()) })
		for band := range kernel.Each(b.share) {
			read(inCB, x, band.Mul(b.width), b.width)
		}
	})
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for band := range kernel.Each(b.share) {
			for t := range kernel.Range(b.width) {
				noc.WriteTile(y, band.Mul(b.width).Add(t), kernel.CB(outCB).Consume(1).ReadPtr()).Flush()
			}
		}
		noc.WriteBarrier()
	})
	return b
}

func (b bands) eachResident(visit func(cb int, buffer dsl.Buffer)) {
	for _, cb := range slices.Sorted(maps.Keys(b.resident)) {
		visit(cb, b.resident[cb])
	}
}

// compute declares a kernel that has band turn each band of x into one of y.
func (b bands) compute(band func(kernel *dsl.Kernel, dst *dsl.DST, x, y dsl.CB, each rowReducer)) {
	b.cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		b.eachResident(func(cb int, buffer dsl.Buffer) { kernel.CB(cb).Consume(buffer.Tiles()) })
		for range kernel.Each(b.share) {
			band(kernel, dst, kernel.CB(inCB).Consume(b.width), kernel.CB(outCB).Produce(b.width), rowReducer{kernel, dst, b.width})
		}
	})
}

// rowReducer reduces each row of a band to one number. The result stays in a CB until the band ends, and is given broadcast along the row.
//
// It folds the band's tiles together in DST and reduces only once, because the matrix unit cuts a running result at every tile.
type rowReducer struct {
	kernel *dsl.Kernel
	dst    *dsl.DST
	width  int
}

type terms func(tile dsl.Integer) dsl.Tile

func (r rowReducer) max(to int, term terms) dsl.Tile {
	r.fold(term, dsl.Tile.Max, -math.MaxFloat32)
	return r.reduce(to, r.dst.ReduceMax, func(largest dsl.Tile) dsl.Tile { return largest })
}

func (r rowReducer) sum(to int, term terms, finish func(dsl.Tile) dsl.Tile) dsl.Tile {
	r.fold(term, dsl.Tile.Add, 0)
	return r.reduce(to, r.dst.ReduceSum, finish)
}

// fold combines the terms into one tile. The padding of the last counts as neutral.
func (r rowReducer) fold(term terms, combine func(dsl.Tile, dsl.TileOperand) dsl.Tile, neutral float64) {
	r.dst.Acquire().Eval(0, r.kernel.CB(maskCB).Tile(0).Where(term(r.width-1), neutral), 1, 2, 3)
	for t := range r.kernel.Range(r.width - 1) {
		r.dst.Eval(0, combine(r.dst.Slot(0), term(t)), 1, 2, 3)
	}
	r.pack(foldedCB)
}

func (r rowReducer) reduce(to int, op func(dsl.Grain, dsl.CB, dsl.CB, dsl.Integer, dsl.Integer, dsl.Integer) *dsl.DST, finish func(dsl.Tile) dsl.Tile) dsl.Tile {
	r.kernel.Scope(func() {
		r.dst.Acquire()
		op(dsl.PerRow, r.kernel.CB(foldedCB).Consume(1), r.kernel.CB(onesCB), 0, 0, 0).Eval(0, finish(r.dst.Slot(0)), 1)
		r.pack(to)
	})
	return r.kernel.CB(to).Consume(1).Tile(0).BroadcastCol()
}

func (r rowReducer) pack(to int) {
	r.kernel.Scope(func() { r.dst.Commit().Wait().Pack(0, r.kernel.CB(to).Produce(1)).Release() })
}
