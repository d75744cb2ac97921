package graph

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// lookup is the template for an embedding. Only the far end of its reads depends on data, so that nothing else is left
// unproved: it reads the aligned lines that hold a tile's rows of the table, and then picks the words that it wants.
type lookup struct {
	*node
	indices *operand
	table   *node
}

func (c *compiler) emitEmbedding(n *node) {
	l := lookup{n, c.plan(n.args[0], 0, true), n.args[1]}
	c.find(l.table)
	tiles := n.shape.tiles()
	run := divisorUpTo(tiles[colAxis], tiles.count()/c.Chip.Grid().Count())
	items := tiles.count() / run
	j := c.newJob(n, items)
	indices, rows, to := j.newRing(l.indices.format, 1), j.newRing(n.format, 2), c.allocate(n)
	j.reader(func(k *kernel) {
		k.each(items, func(item index.Expr) {
			first := tiles.place(item.Times(run))
			k.fetch(indices, 1, func(to pages) {
				l.indices.read(k, first.with(rowAxis, index.Expr{}).with(colAxis, first[rowAxis]), to(index.Expr{}))
			})
			k.wait(indices, 1)
			from := k.GetReadPtr(k.CB(indices.index))
			k.repeat(run, func(i index.Expr) {
				k.fetch(rows, 1, func(to pages) { l.gather(k, first.with(colAxis, first[colAxis].Add(i)), from, to(index.Expr{})) })
			})
			k.pop(indices, 1)
		})
	})
	j.writer(func(k *kernel) {
		k.each(items, func(item index.Expr) {
			k.repeat(run, func(i index.Expr) {
				k.drain(rows, 1, to, n.shape, func(index.Expr) place { return tiles.place(item.Times(run).Add(i)) })
			})
		})
	})
}

func (l lookup) gather(k *kernel, tile place, indices, to *ir.Value) {
	const word, faces = 4, chip.TileSide / chip.FaceSide
	size, height := l.format.ElementBytes(), l.table.shape[rowAxis]
	faceRow, lines := chip.FaceSide*size, k.scratchOf(chip.TileSide*faces*lineBytes)

	// eachFaceRow gives where each half of a row is in the table, and a mask that is all ones unless its index is outside it.
	eachFaceRow := func(body func(page, offset index.Expr, mask, line, to *ir.Value)) {
		k.upTo(k.left(l.shape[rowAxis], tile[rowAxis].Times(chip.TileSide), chip.TileSide), chip.TileSide, func(token index.Expr) {
			given := k.Load(k.Add(indices, k.value(inTile(index.Expr{}, token).Times(word))), ir.I32)
			mask := k.Select(k.Compare(arith.ULT, given, k.Const(height)), k.Const(-1), k.Const(0))
			down, row := k.vars.Var(k.Binary(arith.AndI, given, mask), height).DivMod(chip.TileSide)
			k.repeat(faces, func(face index.Expr) {
				col := face.Times(chip.FaceSide)
				body(l.table.shape.tiles().number(place{rowAxis: down, colAxis: tile[colAxis]}), inTile(row, col).Times(size), mask,
					k.Add(lines, k.value(token.Times(faces).Add(face).Times(lineBytes))), k.Add(to, k.value(inTile(token, col).Times(size))))
			})
		})
	}
	eachFaceRow(func(page, offset index.Expr, _, line, _ *ir.Value) {
		from := k.Page(k.job.storage[l.table].buffer, k.value(page))
		k.Read(k.Offset(from, k.value(offset.Div(lineBytes).Times(lineBytes))), line, k.Const(lineBytes))
	})
	k.NoCAsyncReadBarrier()
	eachFaceRow(func(_, offset index.Expr, mask, line, to *ir.Value) {
		isSecond := k.Compare(arith.NE, k.value(offset.Mod(lineBytes)), k.Const(0))
		for done := 0; done < faceRow; done += word {
			value := k.Load(k.Add(line, k.Const(done)), ir.I32)
			if faceRow < lineBytes {
				value = k.Select(isSecond, k.Load(k.Add(line, k.Const(faceRow+done)), ir.I32), value)
			}
			k.Store(k.Add(to, k.Const(done)), k.Binary(arith.AndI, value, mask), ir.I32)
		}
	})
}
