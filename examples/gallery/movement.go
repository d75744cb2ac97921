package gallery

import "github.com/tilewright/tilewright/dsl"

// Loopback copies "in" to "out" through the L1 of one core, a tile at a time.
func Loopback(chip dsl.Chip, rows, cols int) *dsl.Program {
	p := dsl.NewProgram("loopback", chip)
	in, out := p.Input("in", dsl.BF16, rows, cols), p.Output("out", dsl.BF16, rows, cols)

	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(in.PageSize())
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(in.Tiles()) {
			noc.ReadTile(in, t, kernel.Addr(scratch)).ReadBarrier()
			noc.WriteTile(out, t, kernel.Addr(scratch)).Flush() // the next read reuses the memory
		}
		noc.WriteBarrier()
	})
	return p
}

// AddIntegers computes c = a + b for two single integers, on a data-movement processor.
func AddIntegers(chip dsl.Chip) *dsl.Program {
	p := dsl.NewProgram("add_integers", chip)
	a, b := p.Input("a", dsl.Int32, 1).RowMajor(), p.Input("b", dsl.Int32, 1).RowMajor()
	c := p.Output("c", dsl.Int32, 1).RowMajor()

	core := p.On(dsl.Core(0, 0))
	first, second := core.Scratch(4), core.Scratch(4)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		x, y := kernel.Addr(first), kernel.Addr(second)
		noc.ReadPage(a, 0, x).ReadPage(b, 0, y).ReadBarrier()
		x.Store32(x.Load32().Add(y.Load32()))
		noc.WritePage(c, 0, x).WriteBarrier()
	})
	return p
}

// ShardRows spreads the row-major matrix "in" over the L1 of four cores, as "out". A row must be a multiple of 64 bytes:
// it is read from DRAM straight into its place.
func ShardRows(chip dsl.Chip, rowsPerCore, cols int) *dsl.Program {
	p := dsl.NewProgram("shard_rows", chip)
	four := dsl.Grid(1, 4)
	in := p.Input("in", dsl.BF16, 4*rowsPerCore, cols).RowMajor()
	out := p.Output("out", dsl.BF16, 4*rowsPerCore, cols).RowMajor().Sharded(four, rowsPerCore, cols)

	p.On(four).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		first := kernel.CoreY().Mul(rowsPerCore)
		for row := range kernel.Range(rowsPerCore) {
			noc.ReadPage(in, first.Add(row), kernel.Shard(out).Add(row.Mul(out.PageSize())))
		}
		noc.ReadBarrier()
	})
	return p
}

// Pad copies the row-major matrix of integers "in" to the top left of the larger one "out", and fills the rest with the parameter "fill".
func Pad(chip dsl.Chip, rows, cols, paddedRows, paddedCols int) *dsl.Program {
	p := dsl.NewProgram("pad", chip)
	in := p.Input("in", dsl.Int32, rows, cols).RowMajor()
	out := p.Output("out", dsl.Int32, paddedRows, paddedCols).RowMajor()
	fill := p.IntParam("fill", 0)

	cores := p.On(chip.Grid())
	share := cores.Split(paddedRows)
	cores.RowCB(0, dsl.Int32, 2, alignedForDRAM(out.PageSize()))
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for row := range kernel.Each(share) {
			page, inside := kernel.CB(0).Produce(1).WritePtr(), row.Lt(rows)
			kernel.If(inside, func() { noc.ReadPage(in, row, page).ReadBarrier() })
			for col := range kernel.RangeBy(inside.Select(cols, 0), paddedCols, 1) {
				page.Add(col.Mul(4)).Store32(kernel.Param(fill))
			}
		}
	})
	writeRows(cores, share, 0, out)
	return p
}

// Gather looks up rows: out[i] = table[indices[i]]. Build cannot know those addresses, so it lists the read
// among the program's Unproved and guards it on the device.
func Gather(chip dsl.Chip, tableRows, cols, count int) *dsl.Program {
	p := dsl.NewProgram("gather", chip)
	table := p.Input("table", dsl.BF16, tableRows, cols).RowMajor()
	indices := p.Input("indices", dsl.Int32, count).RowMajor()
	out := p.Output("out", dsl.BF16, count, cols).RowMajor()

	cores := p.On(chip.Grid())
	share := cores.Split(count)
	cores.RowCB(0, dsl.BF16, 2, alignedForDRAM(table.PageSize()))
	scratch := cores.Scratch(indices.PageSize())
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		list := kernel.Addr(scratch)
		noc.ReadPage(indices, 0, list).ReadBarrier()
		for i := range kernel.Each(share) {
			index := list.Add(i.Mul(4)).Load32()
			noc.ReadPage(table, index, kernel.CB(0).Produce(1).WritePtr()).ReadBarrier()
		}
	})
	writeRows(cores, share, 0, out)
	return p
}

// alignedForDRAM rounds a page size up so that a read from DRAM may land at the start of every page, on either chip.
func alignedForDRAM(bytes int) int { return ceilDiv(bytes, 64) * 64 }

// writeRows declares a writer that sends each page of a CB to the next of the core's rows.
func writeRows(cores *dsl.Cores, share dsl.Split, cb int, out dsl.Buffer) {
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for row := range kernel.Each(share) {
			noc.WritePage(out, row, kernel.CB(cb).Consume(1).ReadPtr()).Flush()
		}
		noc.WriteBarrier()
	})
}
