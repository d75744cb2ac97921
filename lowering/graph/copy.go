package graph

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// maxRun is the most tiles that a reader asks for before it waits.
const maxRun = 4

// runOf is a length of run that divides count, and leaves every core some of the tiles.
func (c *compiler) runOf(count, tiles int) int {
	return divisorUpTo(count, min(maxRun, tiles/c.Chip.Grid().Count()))
}

// emitCopy stores a view or a transposed node.
func (c *compiler) emitCopy(n *node) {
	if n.kind == transposed {
		from := c.plan(n.args[0], 0, false)
		c.copyTiles(n, from, c.allocate(n), true)
		return
	}
	unstored := *n // so that it is not read from where it is going
	from := c.plan(&unstored, lo.Ternary(n.clean, cleanRows|cleanCols, 0), false)
	if n.role == spreads {
		c.limitTraffic([]reading{{from, n.shape.tiles().count()}}, n)
	}
	c.copyTiles(n, from, c.allocate(n), false)
}

// copyTiles launches a reader and a writer, with a compute kernel between them only if they are to transpose.
func (c *compiler) copyTiles(n *node, from *operand, to storage, transposes bool) {
	tiles := n.shape.tiles()
	run := c.runOf(tiles.count(), tiles.count())
	items := tiles.count() / run
	at := func(item, i index.Expr) place { return tiles.place(item.Times(run).Add(i)) }
	j := c.newJob(n, items)
	in := j.newRing(n.format, 2*run)
	out := in
	j.reader(func(k *kernel) {
		k.each(items, func(item index.Expr) {
			k.fetch(in, run, func(to pages) {
				k.repeat(run, func(i index.Expr) { from.read(k, lo.Ternary(transposes, at(item, i).transposed(), at(item, i)), to(i)) })
			})
		})
	})
	if transposes {
		out = j.newRing(n.format, 2*run)
		lo.Must0(j.compute(func(k *kernel) { k.each(items, func(index.Expr) { k.transposeRun(in, out, run) }) }))
	}
	j.writer(func(k *kernel) {
		k.each(items, func(item index.Expr) {
			k.drain(out, run, to, n.shape, func(i index.Expr) place { return at(item, i) })
		})
	})
}

func (k *kernel) transposeRun(in, out ring, run int) {
	k.wait(in, run)
	k.reserve(out, run)
	k.inDST(func() {
		k.repeat(run, func(i index.Expr) { k.TransposeWHTile(k.CB(in.index), k.value(i), k.value(i)) })
	}, func() {
		k.repeat(run, func(i index.Expr) { k.PackTile(k.value(i), k.CB(out.index), k.Const(0)) })
	})
	k.push(out, run)
	k.pop(in, run)
}
