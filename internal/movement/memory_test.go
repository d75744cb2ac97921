package movement

import (
	"fmt"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

type placement func(dsl.Buffer) dsl.Buffer

// copyPages copies a buffer page by page. It finds every other page with an accessor, and the rest by address, in two parts.
func copyPages(kernel *dsl.Kernel, noc *dsl.NoC, pages dsl.Split, from, to dsl.Buffer, via dsl.Addr) {
	const head = 16
	for page := range kernel.Each(pages) {
		kernel.IfElse(page.Mod(2).Eq(0), func() {
			noc.ReadPage(from, page, via).ReadBarrier().WritePage(to, page, via)
		}, func() {
			source, target, rest := noc.PageAddr(from, page), noc.PageAddr(to, page), from.PageSize()-head
			noc.Read(source, via, head).Read(source.Add(head), via.Add(head), rest).ReadBarrier()
			noc.Write(via, target, head).Write(via.Add(head), target.Add(head), rest)
		})
		noc.WriteBarrier()
	}
}

// Each placement is read into DRAM, and written from there, so that a kernel and the host cannot be wrong alike.
func TestPlacements(t *testing.T) {
	across := dsl.CoreRange(dsl.Core(5, 1), dsl.Core(7, 2))
	cases := []struct {
		shape    []int
		rowMajor bool
		place    placement
	}{
		{[]int{70, 100}, false, func(b dsl.Buffer) dsl.Buffer { return b.InL1() }},
		{[]int{2, 70, 100}, false, func(b dsl.Buffer) dsl.Buffer { return b.InL1(across).ByColumn() }},
		{[]int{150, 40}, false, func(b dsl.Buffer) dsl.Buffer { return b.Sharded(across, 64, 64) }},
		{[]int{40, 150}, false, func(b dsl.Buffer) dsl.Buffer { return b.Sharded(across, 64, 32) }},
		{[]int{90, 150}, false, func(b dsl.Buffer) dsl.Buffer { return b.Sharded(across, 64, 64).ByColumn() }},
		{[]int{29, 11}, true, func(b dsl.Buffer) dsl.Buffer { return b.InL1(across) }},
		{[]int{29, 11}, true, func(b dsl.Buffer) dsl.Buffer { return b.Sharded(across, 7, 11) }},
		{[]int{3, 5000}, true, func(b dsl.Buffer) dsl.Buffer { return b }},
	}
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p, inputs, want := dsl.NewProgram("placements", chip), device.Arrays{}, device.Arrays{}
		var copies [2][][2]dsl.Buffer
		for i, c := range cases {
			name := func(role string) string { return fmt.Sprint(role, i) }
			paged := func(b dsl.Buffer) dsl.Buffer {
				if c.rowMajor {
					return b.RowMajor()
				}
				return b
			}
			values := counting(i<<20, c.shape...)
			placed, plain := paged(p.Input(name("in"), dsl.Int32, c.shape...)), paged(p.Constant(name("constant"), dsl.Int32, values))
			if i%2 == 0 {
				placed, plain = plain, placed
			}
			read, written := paged(p.Output(name("read"), dsl.Int32, c.shape...)), paged(p.Output(name("written"), dsl.Int32, c.shape...))
			copies[i%2] = append(copies[i%2], [2]dsl.Buffer{c.place(placed), read}, [2]dsl.Buffer{plain, c.place(written)})
			inputs[name("in")], want[name("read")], want[name("written")] = values, values, values
		}
		cores := p.On(dsl.Core(0, 0), dsl.Core(6, 1))
		for i, mover := range []func(func(*dsl.Kernel, *dsl.NoC), ...dsl.MoverOption){cores.Reader, cores.Writer} {
			via := cores.Scratch(20000)
			mover(func(kernel *dsl.Kernel, noc *dsl.NoC) {
				for _, c := range copies[i] {
					copyPages(kernel, noc, cores.Split(c[0].Pages()), c[0], c[1], kernel.Addr(via))
				}
			})
		}
		check(t, p, inputs, want)
	})
}

// double adds each core's shard of x to itself, into its shard of y, with no transfer.
func double(cores *dsl.Cores, x, y dsl.Buffer, tiles int) {
	cores.ShardCB(0, x)
	cores.ShardCB(16, y)
	cores.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.CB(0).ReserveBack(tiles).PushBack(tiles)
	})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Range(tiles) {
			in, out := kernel.CB(0).Consume(1), kernel.CB(16).Produce(1)
			dst.Acquire().AddTiles(in, in, 0, 0, 0).Commit().Wait().Pack(0, out).Release()
		}
	})
}

func TestShardsOutliveLaunches(t *testing.T) {
	const rows, cols = 128, 64
	values := lo.Times(rows*cols, func(i int) float32 { return float32(i % 61) })
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p := dsl.NewProgram("first", chip)
		grid := dsl.Grid(2, 2)
		x := p.Input("x", dsl.BF16, rows, cols).Sharded(grid, 64, 32)
		y := p.Intermediate("y", dsl.BF16, rows, cols).Sharded(grid, 64, 32)
		z := p.Output("z", dsl.BF16, rows, cols).Sharded(grid, 64, 32)
		double(p.On(grid), x, y, 2)
		p.NextLaunch("second")
		double(p.On(grid), y, z, 2)

		quadrupled := lo.Map(values, func(x float32, _ int) float32 { return 4 * x })
		check(t, p, device.Arrays{"x": device.NewArray(values, rows, cols)}, device.Arrays{"z": device.NewArray(quadrupled, rows, cols)})
	})
}

func TestGatherOfShards(t *testing.T) {
	const cores, rows, cols = 3, 4, 8
	const shardBytes = rows * cols * 4
	x := counting(1, cores*rows, cols)
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p := dsl.NewProgram("gather", chip)
		row := dsl.CoreRange(dsl.Core(5, 3), dsl.Core(7, 3))
		in := p.Input("x", dsl.Int32, cores*rows, cols).RowMajor().Sharded(row, rows, cols)
		all := p.Output("all", dsl.Int32, cores*cores*rows, cols).RowMajor().Sharded(row, cores*rows, cols)
		next := p.Output("next", dsl.Int32, cores*rows, cols).RowMajor().Sharded(row, rows, cols)
		on := p.On(row)
		on.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			mine := kernel.Shard(all).Add(kernel.CoreX().Sub(5).Mul(shardBytes))
			noc.Multicast(kernel.Shard(in), row, mine, shardBytes, dsl.Loopback).WriteBarrier()
		})
		on.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			noc.Read(noc.ShardAddr(in, kernel.CoreX().Sub(4).Mod(cores)), kernel.Shard(next), shardBytes).ReadBarrier()
		})
		values := lo.RangeFrom(1, cores*rows*cols)
		check(t, p, device.Arrays{"x": x}, device.Arrays{
			"all":  device.NewArray(slices.Repeat(values, cores), cores*cores*rows, cols),
			"next": device.NewArray(slices.Concat(values[rows*cols:], values[:rows*cols]), cores*rows, cols),
		})
	})
}

// Each core copies its block of x and of a constant, as they lie in its L1, to one row of an output.
func TestRowMajorBlocks(t *testing.T) {
	blocks := device.NewArray([]int{
		0, 1, 2, 0, 6, 7, 8, 0, 3, 4, 5, 0, 9, 10, 11, 0,
		12, 13, 14, 0, 0, 0, 0, 0, 15, 16, 17, 0, 0, 0, 0, 0,
	}, 4, 8)
	p, grid := dsl.NewProgram("blocks", dsl.Blackhole), dsl.Grid(2, 2)
	x := p.Input("x", dsl.Int32, 3, 6).RowMajor().Sharded(grid, 2, 3)
	constant := p.Constant("constant", dsl.Int32, counting(0, 3, 6)).Sharded(grid, 2, 3).RowMajor()
	fromX, fromConstant := rows(p.Output, "from x", 4, 8), rows(p.Output, "from constant", 4, 8)
	again := p.Output("again", dsl.Int32, 3, 6).RowMajor().Sharded(grid, 2, 3).ByColumn()
	cores := p.On(grid)
	via := cores.Scratch(16)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		block := kernel.CoreY().Mul(2).Add(kernel.CoreX())
		noc.WritePage(fromX, block, kernel.Shard(x)).WritePage(fromConstant, block, kernel.Shard(constant))
		for page := range kernel.Each(cores.Split(x.Pages())) {
			noc.ReadPage(x, page, kernel.Addr(via)).ReadBarrier().WritePage(again, page, kernel.Addr(via)).Flush()
		}
		noc.WriteBarrier()
	})
	check(t, p, device.Arrays{"x": counting(0, 3, 6)}, device.Arrays{"from x": blocks, "from constant": blocks, "again": counting(0, 3, 6)})
}
