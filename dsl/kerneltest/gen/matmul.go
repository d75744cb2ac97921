package gen

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// matmul multiplies two matrices of awkward shapes. A core takes a row of the product's tiles at a time, and sums each in a slot of its own.
func matmul(s *scene) {
	e, t, whole := s.engine(), s.team(1), s.flag("whole")
	down, inner, across := s.count("down", 1, 8), s.count("inner", 1, 4), s.count("across", 1, 4)
	rows, terms, cols := s.ragged(down), s.ragged(inner), s.ragged(across)
	formats := lo.Times(3, func(int) dsl.Format { return s.formatFor(e) })
	a, left := s.operand(formats[0], shape{rows, terms}, whole)
	b, right := s.operand(formats[1], shape{terms, cols}, whole)
	left, right = e.unpackAll(left), e.unpackAll(right)
	c := s.output(formats[2], shape{rows, cols}, lo.Times(down*across, func(i int) tile {
		sum := zeros
		for k := range inner {
			sum = e.matmul(sum, left[i/across*inner+k], right[k*across+i%across])
		}
		return e.pack(sum, formats[2])
	}))

	const cbA, cbB, cbC = 0, 1, 16
	t.CB(cbA, formats[0], inner*s.between("depth", 1, 2))
	t.CB(cbB, formats[1], across*s.between("depth", 1, 3))
	t.CB(cbC, formats[2], across*s.between("depth", 1, 2))
	split, link, loop := t.Split(down), s.link(), s.looper()
	inBlocks, packsBlock := s.flag("matmul-block"), s.flag("pack-block")
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		for row := range k.Each(split) {
			link.fill(noc, k.CB(cbA), a, row.Mul(inner), inner)
			loop(k, inner, func(term dsl.Int) { link.fill(noc, k.CB(cbB), b, term.Mul(across), across) })
		}
	})
	t.Compute(func(k *dsl.Kernel, dst *dsl.DST) {
		for range k.Each(split) {
			x := k.CB(cbA).Consume(inner)
			dst.Acquire()
			loop(k, inner, func(term dsl.Int) {
				y := k.CB(cbB).Consume(across)
				if inBlocks {
					dst.MatmulBlock(x, y, term, 0, 0, dsl.BlockProduct{Rows: 1, Inner: 1, Cols: across})
				} else {
					loop(k, across, func(col dsl.Int) { dst.MatmulTiles(x, y, term, col, col) })
				}
			})
			product := k.CB(cbC).Produce(across)
			if dst.Commit().Wait(); packsBlock {
				dst.PackBlock(0, product, across)
			} else {
				loop(k, across, func(col dsl.Int) { dst.Pack(col, product) })
			}
			dst.Release()
		}
	}, e.options()...)
	t.drainEach(split, link, cbC, c, across)
}
