package graph

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/expr"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// matmul is the template for a matrix product and elementwise functions of it. The reader brings the left operand and
// the writer the right. A core sums its block in L1, in 32 bits, and applies the functions as it hands it to the writer.
type matmul struct {
	*group
	workload
	tiling
	product *node
	run     int // tiles of a block's row that go through the functions together
	others  []other

	left, right, sums ring
	results           map[*node]ring
}

// other is something that the functions take besides the product.
type other struct {
	*operand
	input *node
	ring  ring
}

func (c *compiler) emitProduct(g *group) error {
	n := g.anchor()
	m := &matmul{group: g, product: n, results: map[*node]ring{}}
	m.a = c.plan(n.args[0], cleanCols, true)
	m.b = c.plan(n.args[1], lo.Ternary(n.transposeB, cleanCols, cleanRows), true)
	for _, leaf := range g.leaves(g.members, func(member *node) bool { return member == n }) {
		if leaf != n {
			m.others = append(m.others, other{operand: c.plan(leaf, mayBroadcast, false), input: leaf})
		}
	}
	tiles := n.shape.tiles()
	m.batches, m.cols, m.inner = m.b.shape.batches(), tiles[colAxis], m.a.shape.tiles()[colAxis]
	m.rows = tiles.count() / m.cols / m.batches // batches that share the right operand are more rows
	m.room = cbBudget - (len(m.others)+len(g.stored))*2*maxRun*chip.F32.TileBytes()
	if m.tiling = m.tile(c.Chip.Grid()); m.teams == 0 {
		return errTooLarge
	}
	m.run = lo.Ternary(g.takesPositions(), 1, m.subblock(m.tiling, maxRun).cols)

	aReads, bReads := m.reads(m.tiling)
	others := lo.Map(m.others, func(o other, _ int) reading { return reading{o.operand, tiles.count()} })
	c.limitTraffic(append(others, reading{m.a, aReads}, reading{m.b, bReads}), g.stored...)

	j := c.newJobOn(n, chip.Set(lo.Times(m.teams, func(team int) chip.Rect { return m.rect(team, c.Chip.Grid()) })).Cores())
	m.declare(j)
	return j.kernels(g, m.read, m.compute, m.write)
}

func (m *matmul) declare(j *job) {
	m.left, m.right = j.newRing(m.a.format, 2*m.block.rows*m.depth), j.newRing(m.b.format, 2*m.depth*m.block.cols)
	m.sums = j.newRing(chip.F32, m.block.rows*m.block.cols)
	for i, o := range m.others {
		m.others[i].ring = j.newRing(o.format, 2*m.run)
	}
	for _, n := range m.stored {
		m.results[n] = j.newRing(n.format, 2*m.run)
		j.allocate(n)
	}
}

// share is a core's block of a patch. At the result's edges it has fewer rows or columns, or none.
type share struct {
	batch, row, col index.Expr // of its first tile
}

func (m *matmul) eachShare(k *kernel, body func(share)) {
	patches, grid := m.patches(m.tiling), k.job.Chip.Grid()
	bound := func(name string, next int) *ir.Value {
		return k.PerCore(name, func(core chip.Core) int { return (m.teamOf(core, grid) + next) * patches.count() / m.teams })
	}
	down := k.vars.Var(k.PerCore("team_row", func(core chip.Core) int { return core.Y % m.team.rows }), m.team.rows)
	across := k.vars.Var(k.PerCore("team_col", func(core chip.Core) int { return core.X % m.team.cols }), m.team.cols)
	k.For(bound("first", 0), bound("end", 1), k.Const(1), func(patch *ir.Value) {
		at := patches.place(k.vars.Var(builder.Named("patch", patch), patches.count()))
		body(share{
			batch: at[rowAxis-1],
			row:   at[rowAxis].Times(m.team.rows).Add(down).Times(m.block.rows),
			col:   at[colAxis].Times(m.team.cols).Add(across).Times(m.block.cols),
		})
	})
}

// eachRow loops over a share's rows, so many at a time.
func (m *matmul) eachRow(k *kernel, s share, step int, body func(row index.Expr)) {
	k.upTo(k.left(m.rows/step, s.row.Div(step), m.block.rows/step), m.block.rows/step, func(i index.Expr) { body(i.Times(step)) })
}

func (m *matmul) eachCol(k *kernel, s share, step int, body func(col index.Expr)) {
	k.upTo(k.left(m.cols/step, s.col.Div(step), m.block.cols/step), m.block.cols/step, func(i index.Expr) { body(i.Times(step)) })
}

// eachRun loops over a share in the order that its results go out, giving each run's place and its first tile in the block.
func (m *matmul) eachRun(k *kernel, s share, body func(at func(i index.Expr) place, tile index.Expr)) {
	m.eachRow(k, s, 1, func(row index.Expr) {
		m.eachCol(k, s, m.run, func(col index.Expr) {
			body(func(i index.Expr) place { return m.rowAt(s, row).with(colAxis, s.col.Add(col).Add(i)) }, row.Times(m.block.cols).Add(col))
		})
	})
}

// rowAt is the place of the first tile in one of a share's rows, in the result and in the left operand.
func (m *matmul) rowAt(s share, row index.Expr) place {
	return m.shape.tiles().with(colAxis, 1).place(s.batch.Times(m.rows).Add(s.row).Add(row))
}

func (m *matmul) eachStep(k *kernel, body func(first index.Expr)) {
	k.repeat(m.inner/m.depth, func(step index.Expr) { body(step.Times(m.depth)) })
}

func (m *matmul) read(k *kernel) {
	row := newRelay(k, m.team.cols, func(core chip.Core) chip.Rect {
		team := m.rect(m.teamOf(core, k.job.Chip.Grid()), k.job.Chip.Grid())
		return chip.OwnRow(team).From(core)
	})
	m.eachShare(k, func(s share) {
		m.eachStep(k, func(first index.Expr) {
			row.fetch(m.left, m.block.rows*m.depth, func(to pages) {
				m.eachRow(k, s, 1, func(row index.Expr) {
					k.repeat(m.depth, func(i index.Expr) {
						m.a.read(k, m.rowAt(s, row).with(colAxis, first.Add(i)), to(row.Times(m.depth).Add(i)))
					})
				})
			})
		})
		if len(m.others) == 0 {
			return
		}
		m.eachRun(k, s, func(at func(index.Expr) place, _ index.Expr) {
			for _, o := range m.others {
				k.fetch(o.ring, m.run, func(to pages) { k.repeat(m.run, func(i index.Expr) { o.read(k, at(i), to(i)) }) })
			}
		})
	})
	row.end()
}

func (m *matmul) write(k *kernel) {
	column := newRelay(k, m.team.rows, func(core chip.Core) chip.Rect {
		team := m.rect(m.teamOf(core, k.job.Chip.Grid()), k.job.Chip.Grid())
		return chip.OwnColumn(team).From(core)
	})
	m.eachShare(k, func(s share) {
		batch := m.b.shape.with(rowAxis, 1).with(colAxis, 1).place(s.batch)
		m.eachStep(k, func(first index.Expr) {
			column.fetch(m.right, m.depth*m.block.cols, func(to pages) {
				k.repeat(m.depth, func(i index.Expr) {
					m.eachCol(k, s, 1, func(col index.Expr) {
						at := batch.with(rowAxis, first.Add(i)).with(colAxis, s.col.Add(col))
						m.b.read(k, lo.Ternary(m.product.transposeB, at.transposed(), at), to(i.Times(m.block.cols).Add(col)))
					})
				})
			})
		})
		m.eachRun(k, s, func(at func(index.Expr) place, _ index.Expr) {
			for _, n := range m.stored {
				k.drain(m.results[n], m.run, k.job.storage[n], n.shape, at)
			}
		})
	})
	column.end()
}

func (m *matmul) compute(k *kernel) {
	area := m.block.rows * m.block.cols
	m.eachShare(k, func(s share) {
		k.reserve(m.sums, area)
		m.eachStep(k, func(first index.Expr) {
			k.wait(m.left, m.block.rows*m.depth)
			k.wait(m.right, m.depth*m.block.cols)
			m.multiply(k, s)
			k.pop(m.left, m.block.rows*m.depth)
			k.pop(m.right, m.depth*m.block.cols)
			if m.inner > m.depth { // from the second step on, the packer adds to the sums
				k.when([]index.Expr{first.Times(-1)}, func() { k.PackReconfigL1Acc(k.Const(1)) }, nil)
			}
		})
		if m.inner > m.depth {
			k.PackReconfigL1Acc(k.Const(0))
		}
		k.push(m.sums, area)
		k.wait(m.sums, area)
		m.eachRun(k, s, func(at func(index.Expr) place, tile index.Expr) { m.finish(k, at(index.Expr{}), tile) })
		k.pop(m.sums, area)
	})
}

// multiply does one step of the inner dimension, as much of the block at a time as DST holds.
func (m *matmul) multiply(k *kernel, s share) {
	sub := m.subblock(m.tiling, k.Spec.DSTSlots())
	m.eachRow(k, s, sub.rows, func(row index.Expr) {
		m.eachCol(k, s, sub.cols, func(col index.Expr) {
			k.inDST(func() {
				k.repeat(m.depth, func(i index.Expr) {
					k.multiplyBlock(m.left, row.Times(m.depth).Add(i), m.right, i.Times(m.block.cols).Add(col), sub, m.depth, m.product.transposeB)
				})
			}, func() {
				k.repeat(sub.rows*sub.cols, func(slot index.Expr) {
					down, across := slot.DivMod(sub.cols)
					k.packAt(k.value(slot), m.sums, k.value(row.Add(down).Times(m.block.cols).Add(col).Add(across)))
				})
			})
		})
	})
}

// multiplyBlock adds to the first slots a column of tiles of a, which are stride apart, times a row of tiles of b.
func (k *kernel) multiplyBlock(a ring, aTile index.Expr, b ring, bTile index.Expr, size block, stride int, transposeB bool) {
	k.MatmulBlock(k.CB(a.index), k.CB(b.index), k.value(aTile), k.value(bTile), k.Const(0),
		k.Const(lo.Ternary(transposeB, 1, 0)), k.Const(size.cols), k.Const(size.rows), k.Const(stride))
}

// finish takes a run of sums through the functions.
func (m *matmul) finish(k *kernel, at place, tile index.Expr) {
	known := map[*node]*expr.Expr{m.product: m.sums.block(k.value(tile))}
	for _, o := range m.others {
		k.wait(o.ring, m.run)
		known[o.input] = o.leaf(o.ring.block(k.Const(0)))
	}
	for _, n := range m.stored {
		k.store(m.results[n], m.run, m.formula(k, at, func(n *node) *expr.Expr { return known[n] }).of(n))
	}
	for _, o := range m.others {
		k.pop(o.ring, m.run)
	}
}
