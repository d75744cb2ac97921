package gallery

import "github.com/tilewright/tilewright/dsl"

// Blocks is how a matmul is cut up, in tiles. A core makes Rows x Cols tiles of c at a time, in steps
// that each take Rows x Inner tiles of a and Inner x Cols of b. The blocks need not divide the matrices.
type Blocks struct{ Rows, Inner, Cols int }

// MatmulBlocked computes c = a x b with the blocks of c dealt out among all the cores.
// Each tile that it reads from DRAM is used for a whole row or column of a block.
func MatmulBlocked(chip dsl.Chip, shape Shape, blocks Blocks, options ...dsl.ComputeOption) *dsl.Program {
	p := dsl.NewProgram("matmul_blocked", chip)
	m := newBlockMatmul(p, shape, blocks)

	cores := p.On(chip.Grid())
	m.declareCBs(cores)
	share := cores.Split(m.down * m.across)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for block := range kernel.Each(share) {
			for step := range kernel.Range(m.steps) {
				m.a.read(kernel, noc, block.Div(m.across), step)
				m.b.read(kernel, noc, step, block.Mod(m.across))
				noc.ReadBarrier()
			}
		}
	})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(share) {
			m.multiply(kernel, dst)
		}
	}, options...)
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for block := range kernel.Each(share) {
			m.c.write(kernel, noc, block.Div(m.across), block.Mod(m.across))
		}
	})
	return p
}

// MatmulMulticast computes c = a x b with one block of c on each core of a grid, which must fit on the chip.
// The left column of cores reads a and multicasts it along the rows; the top row does the same with b, down the columns.
// So each tile is read from DRAM once.
func MatmulMulticast(chip dsl.Chip, shape Shape, blocks Blocks, options ...dsl.ComputeOption) *dsl.Program {
	p := dsl.NewProgram("matmul_multicast", chip)
	m := newBlockMatmul(p, shape, blocks)

	grid := dsl.Grid(m.across, m.down)
	cores := p.On(grid)
	m.declareCBs(cores)
	alongRow := newChannel(cores, dsl.OwnRow(grid), m.across-1)
	downColumn := newChannel(cores, dsl.OwnColumn(grid), m.down-1)

	// The reader moves a and the writer moves b, so the two go over different NoCs at once.
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		x, y := kernel.CoreX(), kernel.CoreY()
		for step := range kernel.Range(m.steps) {
			kernel.IfElse(x.Eq(0), func() {
				block := m.a.read(kernel, noc, y, step)
				alongRow.send(noc.ReadBarrier(), block, m.a.bytes())
			}, func() {
				m.a.reserve(kernel)
				alongRow.receive(noc, 0, y)
			})
		}
	})
	cores.Compute(m.multiply, options...)
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		x, y := kernel.CoreX(), kernel.CoreY()
		for step := range kernel.Range(m.steps) {
			kernel.IfElse(y.Eq(0), func() {
				block := m.b.read(kernel, noc, step, x)
				downColumn.send(noc.ReadBarrier(), block, m.b.bytes())
			}, func() {
				m.b.reserve(kernel)
				downColumn.receive(noc, x, 0)
			})
		}
		m.c.write(kernel, noc, y, x)
	})
	return p
}

// blockMatmul is what the two blocked matmuls share.
type blockMatmul struct {
	Blocks
	a, b, c             blockedMatrix
	down, steps, across int // in blocks
}

func newBlockMatmul(p *dsl.Program, shape Shape, blocks Blocks) blockMatmul {
	a, b, c := shape.declare(p)
	m, k, n := tilesFor(shape.M), tilesFor(shape.K), tilesFor(shape.N)
	return blockMatmul{
		Blocks: blocks,
		a:      blockedMatrix{a, leftCB, m, k, blocks.Rows, blocks.Inner},
		b:      blockedMatrix{b, rightCB, k, n, blocks.Inner, blocks.Cols},
		c:      blockedMatrix{c, productCB, m, n, blocks.Rows, blocks.Cols},
		down:   ceilDiv(m, blocks.Rows), steps: ceilDiv(k, blocks.Inner), across: ceilDiv(n, blocks.Cols),
	}
}

func (m blockMatmul) declareCBs(cores *dsl.Cores) {
	cores.CB(leftCB, dsl.BF16, 2*m.a.tiles())
	cores.CB(rightCB, dsl.BF16, 2*m.b.tiles())
	cores.CB(partialsCB, dsl.F32, m.c.tiles())
	cores.CB(productCB, dsl.BF16, m.c.tiles())
}

// multiply makes one block of c. DST holds only a part of it, so the packer adds each step's products to f32 sums in L1.
func (m blockMatmul) multiply(kernel *dsl.Kernel, dst *dsl.DST) {
	const slots = 4 // of a 32-bit DST
	part := dsl.BlockProduct{Cols: largestDivisor(m.Cols, slots), Inner: m.Inner, Stride: m.Cols}
	part.Rows = largestDivisor(m.Rows, slots/part.Cols)
	tiles := m.c.tiles()

	sums := kernel.CB(partialsCB).ReserveBack(tiles)
	for step := range kernel.Range(m.steps) {
		a, b := kernel.CB(leftCB).Consume(m.a.tiles()), kernel.CB(rightCB).Consume(m.b.tiles())
		dst.AccumulateIf(step.Gt(0))
		for row := range kernel.RangeBy(0, m.Rows, part.Rows) {
			for col := range kernel.RangeBy(0, m.Cols, part.Cols) {
				dst.Acquire().MatmulBlock(a, b, row.Mul(m.Inner), col, 0, part).Commit().Wait()
				for slot := range part.Rows * part.Cols {
					dst.PackAt(slot, sums, row.Add(slot/part.Cols).Mul(m.Cols).Add(col).Add(slot%part.Cols))
				}
				dst.Release()
			}
		}
	}
	sums.PushBack(tiles)
	dst.Accumulate(false).StoreBlock(kernel.CB(productCB).Produce(tiles), tiles, sums.Consume(tiles).Block(0))
}

func largestDivisor(n, limit int) int {
	for n%limit != 0 {
		limit--
	}
	return limit
}

// blockedMatrix is a buffer that passes through a CB a block at a time. Its sizes are in tiles.
type blockedMatrix struct {
	buffer               dsl.Buffer
	cb                   int
	rows, cols           int
	blockRows, blockCols int
}

func (m blockedMatrix) tiles() int { return m.blockRows * m.blockCols }
func (m blockedMatrix) bytes() int { return m.tiles() * m.buffer.PageSize() }

// reserve takes room for a block, which is pushed where the scope ends.
func (m blockedMatrix) reserve(kernel *dsl.Kernel) dsl.Addr {
	return kernel.CB(m.cb).Produce(m.tiles()).WritePtr()
}

// read starts reading a block into new room. Tiles beyond the matrix's edge are zeros.
func (m blockedMatrix) read(kernel *dsl.Kernel, noc *dsl.NoC, down, across dsl.Int) dsl.Addr {
	block := m.reserve(kernel)
	m.eachTile(kernel, block, down, across, func(tile dsl.Int, inside dsl.Cond, page dsl.Addr) {
		kernel.IfElse(inside, func() { noc.ReadTile(m.buffer, tile, page) }, func() { noc.Zero(page, m.buffer.PageSize()) })
	})
	return block
}

// write sends the block at the front of the CB to the buffer.
func (m blockedMatrix) write(kernel *dsl.Kernel, noc *dsl.NoC, down, across dsl.Int) {
	block := kernel.CB(m.cb).Consume(m.tiles()).ReadPtr()
	m.eachTile(kernel, block, down, across, func(tile dsl.Int, inside dsl.Cond, page dsl.Addr) {
		kernel.If(inside, func() { noc.WriteTile(m.buffer, tile, page) })
	})
	noc.WriteBarrier()
}

func (m blockedMatrix) eachTile(kernel *dsl.Kernel, block dsl.Addr, down, across dsl.Int, visit func(tile dsl.Int, inside dsl.Cond, page dsl.Addr)) {
	for i := range kernel.Range(m.blockRows) {
		for j := range kernel.Range(m.blockCols) {
			row, col := down.Mul(m.blockRows).Add(i), across.Mul(m.blockCols).Add(j)
			page := block.Add(i.Mul(m.blockCols).Add(j).Mul(m.buffer.PageSize()))
			visit(row.Mul(m.cols).Add(col), row.Lt(m.rows).And(col.Lt(m.cols)), page)
		}
	}
}
