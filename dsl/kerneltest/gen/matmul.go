package gen

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// matmul multiplies two matrices of awkward shapes. A core takes some rows of the product's tiles at a time,
// and goes along the inner dimension in steps. The steps' products add up in DST, or in L1 by the packer.
func matmul(s *scene) {
	e, t, whole := s.engine(), s.team(1), s.flag("whole")
	blocks, steps, cols := s.count("blocks", 1, 6), s.count("steps", 1, 3), s.count("across", 1, 4)
	block := dsl.BlockProduct{Rows: 1 + s.count("down", 0, 2*min(4/cols, 2)-2)/2, Inner: 1 + s.count("inner", 0, 4)/2, Cols: cols}
	inner, results := steps*block.Inner, block.Rows*cols
	height, terms, width := s.ragged(blocks*block.Rows), s.ragged(inner), s.ragged(cols)
	formats := lo.Times(3, func(int) dsl.Format { return s.formatFor(e) })
	inL1 := !formats[2].IsBlock() && s.seldom("packer-adds", 3)
	a, left := s.operand(formats[0], shape{height, terms}, whole)
	b, right := s.operand(formats[1], shape{terms, width}, whole)
	left, right = e.unpackAll(left), e.unpackAll(right)
	c := s.output(formats[2], shape{height, width}, lo.Times(blocks*results, func(i int) tile {
		return e.dot(left[i/cols*inner:][:inner], lo.Times(inner, func(k int) tile { return right[k*cols+i%cols] }), lo.Ternary(inL1, block.Inner, inner), formats[2])
	}))

	const cbA, cbB, cbC = 0, 1, 16
	t.CB(cbA, formats[0], block.Rows*block.Inner*s.between("depth", 1, 2))
	t.CB(cbB, formats[1], block.Inner*cols*s.between("depth", 1, 3))
	t.CB(cbC, formats[2], results*s.between("depth", 1, 2))
	split, link, loop := t.Split(blocks), s.link(), s.looper()
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		for item := range k.Each(split) {
			loop(k, steps, func(step dsl.Int) {
				for row := range k.Range(block.Rows) {
					link.fill(noc, k.CB(cbA), a, item.Mul(block.Rows).Add(row).Mul(inner).Add(step.Mul(block.Inner)), block.Inner)
				}
				for row := range k.Range(block.Inner) {
					link.fill(noc, k.CB(cbB), b, step.Mul(block.Inner).Add(row).Mul(cols), cols)
				}
			})
		}
	})
	inBlocks, packsBlock := s.flag("matmul-block"), !inL1 && s.flag("pack-block")
	t.Compute(func(k *dsl.Kernel, dst *dsl.DST) {
		multiply := func(dsl.Int) {
			x, y := k.CB(cbA).Consume(block.Rows*block.Inner), k.CB(cbB).Consume(block.Inner*cols)
			if inBlocks {
				dst.MatmulBlock(x, y, 0, 0, 0, block)
				return
			}
			loop(k, results*block.Inner, func(i dsl.Int) {
				slot, term := i.Div(block.Inner), i.Mod(block.Inner)
				dst.MatmulTiles(x, y, slot.Div(cols).Mul(block.Inner).Add(term), term.Mul(cols).Add(slot.Mod(cols)), slot)
			})
		}
		store := func() {
			dst.Commit().Wait()
			if packsBlock {
				dst.PackBlock(0, k.CB(cbC), results)
			} else {
				loop(k, results, func(slot dsl.Int) { dst.PackAt(slot, k.CB(cbC), slot) })
			}
			dst.Release()
		}
		for range k.Each(split) {
			k.CB(cbC).Produce(results)
			if inL1 {
				loop(k, steps, func(step dsl.Int) {
					dst.Acquire()
					multiply(step)
					dst.AccumulateIf(step.Gt(0))
					store()
				})
				dst.Accumulate(false)
			} else {
				dst.Acquire()
				loop(k, steps, multiply)
				store()
			}
		}
	}, e.options()...)
	t.drainEach(split, link, cbC, c, results)
}

// dot is the sum of the products of some pairs of tiles, as it is stored. The packer adds up runs of so many.
func (e engine) dot(left, right []tile, run int, format dsl.Format) tile {
	var stored tile
	for first := 0; first < len(left); first += run {
		slot := zeros
		for k := first; k < first+run; k++ {
			slot = e.matmul(slot, left[k], right[k])
		}
		if slot = e.pack(slot, format); first > 0 {
			slot = e.pack(tileOf(func(i int) span { return stored.at(i).plus(slot.at(i)) }), format)
		}
		stored = slot
	}
	return stored
}
