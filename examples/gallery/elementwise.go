package gallery

import "github.com/tilewright/tilewright/dsl"

// AddTwoTiles computes c = a + b for one pair of tiles, with every step spelled out.
func AddTwoTiles(chip dsl.Chip) *dsl.Program {
	p := dsl.NewProgram("add_two_tiles", chip)
	a, b := p.Input("a", dsl.BF16, 32, 32), p.Input("b", dsl.BF16, 32, 32)
	c := p.Output("c", dsl.BF16, 32, 32)

	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 1)
	core.CB(1, dsl.BF16, 1)
	core.CB(16, dsl.BF16, 1)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		x, y := kernel.CB(0).ReserveBack(1), kernel.CB(1).ReserveBack(1)
		noc.ReadTile(a, 0, x.WritePtr()).ReadTile(b, 0, y.WritePtr()).ReadBarrier()
		x.PushBack(1)
		y.PushBack(1)
	})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, y, sum := kernel.CB(0).WaitFront(1), kernel.CB(1).WaitFront(1), kernel.CB(16).ReserveBack(1)
		dst.Acquire().AddTiles(x, y, 0, 0, 0).Commit()
		dst.Wait().Pack(0, sum).Release()
		x.PopFront(1)
		y.PopFront(1)
		sum.PushBack(1)
	})
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		sum := kernel.CB(16).WaitFront(1)
		noc.WriteTile(c, 0, sum.ReadPtr()).WriteBarrier()
		sum.PopFront(1)
	})
	return p
}

// Add computes c = a + b for two matrices, streaming tiles through one core.
func Add(chip dsl.Chip, rows, cols int) *dsl.Program { return add(chip, dsl.Core(0, 0), rows, cols) }

// AddMultiCore is Add with the tiles dealt out among all the cores.
func AddMultiCore(chip dsl.Chip, rows, cols int) *dsl.Program {
	return add(chip, chip.Grid(), rows, cols)
}

func add(chip dsl.Chip, on dsl.Rect, rows, cols int) *dsl.Program {
	p := dsl.NewProgram("add", chip)
	a, b := p.Input("a", dsl.BF16, rows, cols), p.Input("b", dsl.BF16, rows, cols)
	c := p.Output("c", dsl.BF16, rows, cols)

	cores := p.On(on)
	tiles := cores.Split(c.Tiles())
	declareAdder(cores, tiles)
	cores.StreamIn(tiles, dsl.Streams{0: a, 1: b})
	cores.StreamOut(tiles, dsl.Streams{16: c})
	return p
}

// declareAdder declares a kernel that adds the tiles of CBs 0 and 1 into CB 16.
func declareAdder(cores *dsl.Cores, tiles dsl.Split) {
	for _, cb := range []int{0, 1, 16} {
		cores.CB(cb, dsl.BF16, 2) // two pages, so that one moves while the other is worked on
	}
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(tiles) {
			x, y := kernel.CB(0).Consume(1).Tile(0), kernel.CB(1).Consume(1).Tile(0)
			dst.Store(kernel.CB(16).Produce(1), x.Add(y))
		}
	})
}

// AddVectors computes c = a + b on one core, for two long vectors that are given as so many runs of 1,024 elements.
// A sum does not depend on the order of a tile's elements, so each run passes for a tile and nothing is tilized.
func AddVectors(chip dsl.Chip, runs int) *dsl.Program {
	p := dsl.NewProgram("add_vectors", chip)
	a, b := p.Input("a", dsl.BF16, runs, 1024).RowMajor(), p.Input("b", dsl.BF16, runs, 1024).RowMajor()
	c := p.Output("c", dsl.BF16, runs, 1024).RowMajor()

	core := p.On(dsl.Core(0, 0))
	share := core.Split(runs)
	declareAdder(core, share)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for run := range kernel.Each(share) {
			noc.ReadPage(a, run, kernel.CB(0).Produce(1).WritePtr()).ReadPage(b, run, kernel.CB(1).Produce(1).WritePtr()).ReadBarrier()
		}
	})
	writeRows(core, share, 16, c)
	return p
}

// AddShards computes c = a + b for matrices that lie in L1, a block of rows x cols on each core of a grid.
// The CBs are laid over the shards, so there is no reader, no writer and no transfer. Rows and cols are multiples of 32.
func AddShards(chip dsl.Chip, grid dsl.Rect, rows, cols int) *dsl.Program {
	p := dsl.NewProgram("add_shards", chip)
	height, width := grid.Height()*rows, grid.Width()*cols
	a := p.Input("a", dsl.BF16, height, width).Sharded(grid, rows, cols)
	b := p.Input("b", dsl.BF16, height, width).Sharded(grid, rows, cols)
	c := p.Output("c", dsl.BF16, height, width).Sharded(grid, rows, cols)
	tiles := tilesFor(rows) * tilesFor(cols)

	cores := p.On(grid)
	cores.ShardCB(0, a)
	cores.ShardCB(1, b)
	cores.ShardCB(16, c)
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x := kernel.CB(0).ReserveBack(tiles).PushBack(tiles).Consume(tiles) // the shard is there already
		y := kernel.CB(1).ReserveBack(tiles).PushBack(tiles).Consume(tiles)
		dst.StoreBlock(kernel.CB(16).Produce(tiles), tiles, x.Block(0).Add(y.Block(0)))
	})
	return p
}

// Exp computes y = exp(x) on the SFPU.
func Exp(chip dsl.Chip, rows, cols int) *dsl.Program {
	return mapTiles(dsl.NewProgram("exp", chip), rows, cols, dsl.Tile.Exp)
}

// Softplus computes y = log(1 + exp(x)), as three SFPU steps on a tile that stays in DST.
func Softplus(chip dsl.Chip, rows, cols int) *dsl.Program {
	return mapTiles(dsl.NewProgram("softplus", chip), rows, cols, func(x dsl.Tile) dsl.Tile { return x.Exp().Add(1).Log() })
}

func mapTiles(p *dsl.Program, rows, cols int, f func(dsl.Tile) dsl.Tile) *dsl.Program {
	x, y := p.Input("x", dsl.BF16, rows, cols), p.Output("y", dsl.BF16, rows, cols)

	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.CB(16, dsl.BF16, 2)
	tiles := core.Split(y.Tiles())
	core.StreamIn(tiles, dsl.Streams{0: x})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(tiles) {
			dst.Store(kernel.CB(16).Produce(1), f(kernel.CB(0).Consume(1).Tile(0)))
		}
	}, dsl.FP32Accumulate()) // so that nothing is rounded between the steps
	core.StreamOut(tiles, dsl.Streams{16: y})
	return p
}
