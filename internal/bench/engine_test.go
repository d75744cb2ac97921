package bench

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/gallery"
	"github.com/tilewright/tilewright/internal/testenv"
)

// engineWork turns four tiles of x and of y into four of out.
type engineWork func(kernel *dsl.Kernel, dst *dsl.DST, x, y, out dsl.CB)

func eachTile(op func(dst *dsl.DST, x, y dsl.CB, tile int)) engineWork {
	return func(_ *dsl.Kernel, dst *dsl.DST, x, y, out dsl.CB) {
		dst.Acquire()
		for tile := range 4 {
			op(dst, x, y, tile)
		}
		dst.Commit().Wait().PackBlock(0, out, 4).Release()
	}
}

// BenchmarkEngine streams a matrix through each family of the matrix unit's, the unpacker's and the packer's ops.
func BenchmarkEngine(b *testing.B) {
	const rows, cols = 1536, 1400
	inputs := device.Arrays{"a": testenv.Random(1, rows, cols), "b": device.NewArray(slices.Repeat([]float32{1}, 1024), 32, 32)}
	for _, family := range []struct {
		name string
		work engineWork
	}{
		{"broadcast", eachTile(func(dst *dsl.DST, x, _ dsl.CB, t int) { dst.BroadcastTile(dsl.PerRow, x, t, t) })},
		{"mul-broadcast", eachTile(func(dst *dsl.DST, x, y dsl.CB, t int) { dst.MulBroadcast(dsl.PerRow, x, y, t, 0, t) })},
		{"row-sum", eachTile(func(dst *dsl.DST, x, y dsl.CB, t int) { dst.ReduceSum(dsl.PerRow, x, y, t, 0, t) })},
		{"column-max", eachTile(func(dst *dsl.DST, x, y dsl.CB, t int) { dst.ReduceMax(dsl.PerColumn, x, y, t, 0, t) })},
		{"transpose", eachTile(func(dst *dsl.DST, x, _ dsl.CB, t int) { dst.TransposeTile(x, t, t) })},
		{"dst-reuse", eachTile(func(dst *dsl.DST, x, y dsl.CB, t int) { dst.CopyTile(x, t, t).AddToSlot(y, 0, t) })},
		{"block-matmul", func(_ *dsl.Kernel, dst *dsl.DST, x, _, out dsl.CB) {
			dst.Acquire().MatmulBlock(x, x, 0, 0, 0, dsl.BlockProduct{Rows: 2, Inner: 2, Cols: 2}).Commit().Wait().PackBlock(0, out, 4).Release()
		}},
		{"accumulate", func(kernel *dsl.Kernel, dst *dsl.DST, x, _, out dsl.CB) {
			dst.Acquire().CopyBlock(x, 0, 0, 4).Commit().Wait()
			for i := range kernel.Range(8) {
				dst.AccumulateIf(i.Ge(4)).PackAt(i.Mod(4), out, i.Mod(4))
			}
			dst.Release()
		}},
		{"tilize", func(_ *dsl.Kernel, dst *dsl.DST, x, _, out dsl.CB) { dst.Tilize(x, out, 1, 4) }},
		{"untilize", func(_ *dsl.Kernel, dst *dsl.DST, x, _, out dsl.CB) { dst.Untilize(x, out, 1, 4) }},
	} {
		b.Run(family.name, func(b *testing.B) {
			program, err := inFours(rows, cols, family.work).Build()
			require.NoError(b, err)
			besideTTSim(b, program, inputs)
		})
	}
}

func inFours(rows, cols int, work engineWork) *dsl.Program {
	p := dsl.NewProgram("engine", dsl.Wormhole)
	a, b, c := p.Input("a", dsl.BF16, rows, cols), p.Input("b", dsl.BF16, 32, 32), p.Output("c", dsl.BF16, rows, cols)
	cores := p.On(dsl.Wormhole.Grid())
	cores.CB(0, dsl.BF16, 8)
	cores.CB(1, dsl.BF16, 1)
	cores.CB(16, dsl.BF16, 8)
	fours := cores.Split(c.Tiles() / 4)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		kernel.Scope(func() { noc.ReadTile(b, 0, kernel.CB(1).Produce(1).WritePtr()).ReadBarrier() })
		for four := range kernel.Each(fours) {
			block := kernel.CB(0).Produce(4).WritePtr()
			for i := range 4 {
				noc.ReadTile(a, four.Mul(4).Add(i), block.Add(i*a.PageSize()))
			}
			noc.ReadBarrier()
		}
	})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		y := kernel.CB(1).Consume(1)
		for range kernel.Each(fours) {
			work(kernel, dst, kernel.CB(0).Consume(4), y, kernel.CB(16).Produce(4))
		}
	})
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for four := range kernel.Each(fours) {
			block := kernel.CB(16).Consume(4).ReadPtr()
			for i := range 4 {
				noc.WriteTile(c, four.Mul(4).Add(i), block.Add(i*c.PageSize()))
			}
			noc.WriteBarrier()
		}
	})
	return p
}

func BenchmarkGallery(b *testing.B) {
	const side = 512
	x, row := testenv.Random(1, side, side), testenv.Random(2, 1, side)
	square, blocks := gallery.Shape{M: side, K: side, N: side}, gallery.Blocks{Rows: 2, Inner: 2, Cols: 2}
	for _, c := range []struct {
		name    string
		program *dsl.Program
		inputs  device.Arrays
	}{
		{"multicast-matmul", gallery.MatmulMulticast(dsl.Wormhole, square, blocks), device.Arrays{"a": x, "b": x}},
		{"softmax", gallery.Softmax(dsl.Wormhole, side, side), device.Arrays{"x": x}},
		{"layer-norm", gallery.LayerNorm(dsl.Wormhole, side, side, 1e-5), device.Arrays{"x": x, "gamma": row, "beta": row}},
	} {
		b.Run(c.name, func(b *testing.B) {
			program, err := c.program.Build()
			require.NoError(b, err)
			besideTTSim(b, program, c.inputs)
		})
	}
}
