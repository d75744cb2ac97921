package enginetest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// band is 64 row-major rows that a kernel tilizes, copies out, and untilizes again.
type band struct {
	width  int // in tiles
	traced bool
}

func (b band) name(what string) string { return fmt.Sprint(what, b.width) }

func TestRowsSurviveTiles(t *testing.T) {
	const rows = 2
	bands := []band{{1, true}, {5, false}, {6, false}, {7, true}, {40, false}}
	inputs := device.Arrays{}
	for i, b := range bands {
		inputs[b.name("in")] = testenv.Random(uint64(i), 32*rows, 32*b.width)
	}
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p := dsl.NewProgram("rows", chip)
		core := p.On(dsl.Core(0, 0))
		var ins, outs, tiled []dsl.Buffer
		for i, b := range bands {
			ins = append(ins, p.Input(b.name("in"), dsl.BF16, 32*rows, 32*b.width).RowMajor())
			outs = append(outs, p.Output(b.name("out"), dsl.BF16, 32*rows, 32*b.width).RowMajor())
			tiled = append(tiled, p.Output(b.name("tiled"), dsl.BF16, 32*rows, 32*b.width))
			core.RowCB(4*i, dsl.BF16, 32*rows, 64*b.width)
			core.CB(4*i+1, dsl.BF16, rows*b.width)
			core.CB(4*i+2, dsl.BF16, rows*b.width)
			if b.traced {
				core.CB(4*i+3, dsl.BF16, rows*b.width)
			} else {
				core.RowCB(4*i+3, dsl.BF16, 32*rows, 64*b.width)
			}
		}
		pagesOut := func(b band) int { return lo.Ternary(b.traced, rows*b.width, 32*rows) }
		core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			for i, in := range ins {
				for row := range kernel.Range(32 * rows) {
					noc.ReadPage(in, row, kernel.CB(4*i).Produce(1).WritePtr()).ReadBarrier()
				}
			}
		})
		core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
			for i, b := range bands {
				count := rows * b.width
				kernel.Scope(func() { dst.Tilize(kernel.CB(4*i).Consume(32*rows), kernel.CB(4*i+1).Produce(count), rows, b.width) })
				kernel.Scope(func() {
					tiles := kernel.CB(4*i + 1).Consume(count)
					dst.StoreBlock(kernel.CB(4*i+2).Produce(count), count, tiles.Block(0))
					dst.Untilize(tiles, kernel.CB(4*i+3).Produce(pagesOut(b)), rows, lo.Ternary[dsl.Integer](b.traced, kernel.CoreX().Add(b.width), b.width))
				})
			}
		})
		core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			for i, b := range bands {
				for tile := range kernel.Range(rows * b.width) {
					noc.WriteTile(tiled[i], tile, kernel.CB(4*i+2).Consume(1).ReadPtr()).Flush()
				}
				first := kernel.CB(4*i + 3).Consume(pagesOut(b)).ReadPtr()
				for row := range kernel.Range(32 * rows) {
					noc.WritePage(outs[i], row, first.Add(row.Mul(64*b.width)))
				}
				noc.WriteBarrier()
			}
		})
		program, err := p.Build()
		require.NoError(t, err)
		testenv.OnBackEnds(t, program, inputs, true, func(t *testing.T, outputs device.Arrays) {
			for _, b := range bands {
				testenv.SameBits(t, b.name("tiled"), inputs[b.name("in")], outputs[b.name("tiled")])
				testenv.SameBits(t, b.name("out"), inputs[b.name("in")], outputs[b.name("out")])
			}
		})
	})
}

// The packer's mask and its accumulation must outlast a change of its format.
func TestPatternsAndTwoOutputFormats(t *testing.T) {
	const pages = 5
	want := slices.Concat(
		lo.Times(1024, func(i int) float64 { return lo.Ternary(i/32 < 19, 2.0, 0) }),
		lo.Times(1024, func(i int) float64 { return lo.Ternary(i%32 < 5, 2.0, 0) }),
		lo.Times(1024, func(i int) float64 { return 2 * float64(i) }),
		lo.Times(1024, func(i int) float64 { return lo.Ternary(i%32 == 0 && i/32 < 19, 2*32.0, 0) }),
		lo.Times(1024, func(i int) float64 { return lo.Ternary(i/32 < 19, 2.0, 0) }))
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p := dsl.NewProgram("patterns", chip)
		core := p.On(dsl.Core(0, 0))
		for index, format := range []dsl.Format{dsl.BF16, dsl.F32, dsl.F32, dsl.BF16, dsl.BF16} {
			core.CB(index, format, 1)
		}
		core.CB(16, dsl.BF16, pages)
		core.CB(17, dsl.F32, pages)
		core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
			blank := func(index int) dsl.CB { return kernel.CB(index).ReserveBack(1).PushBack(1).Consume(1) }
			rows, cols, indices, ones := blank(0), blank(1), blank(2), blank(3)
			dst.WriteRowMask(rows, 19).WriteColumnMask(cols, 5).WriteIndices(indices).WriteRowMask(ones, 32)
			unpushed := kernel.CB(4).ReserveBack(1)
			dst.Store(unpushed, rows.Tile(0)).StallOnPack()

			short, long := kernel.CB(16).Produce(pages), kernel.CB(17).Produce(pages)
			for pass := range kernel.Range(2) {
				dst.AccumulateIf(pass.Gt(0)).Acquire().CopyTile(rows, 0, 0).CopyTile(cols, 0, 1).CopyTile(indices, 0, 2)
				dst.ReduceSum(dsl.PerRow, rows, ones, 0, 0, 3).Commit().Wait()
				for slot := range 4 {
					dst.PackAt(slot, short, slot).PackAt(slot, long, slot)
				}
				dst.Release().Acquire().CopyTile(unpushed, 0, 0).Commit().Wait().PackAt(0, short, 4).PackAt(0, long, 4).Release()
			}
		})
		core.StreamOut(core.Split(pages), dsl.Streams{16: p.Output("short", dsl.BF16, 32*pages, 32), 17: p.Output("long", dsl.F32, 32*pages, 32)})
		program, err := p.Build()
		require.NoError(t, err)
		testenv.OnBackEnds(t, program, nil, true, func(t *testing.T, outputs device.Arrays) {
			requireNear(t, "long", want, outputs["long"].Float32s(), 0)
			short := outputs["short"].Float32s()
			for page, tolerance := range []float64{0, 0, 4, 0, 0} { // bf16 rounds the indices
				requireNear(t, "short", want[page*1024:][:1024], short[page*1024:][:1024], tolerance)
			}
		})
	})
}
