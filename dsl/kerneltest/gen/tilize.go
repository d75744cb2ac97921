package gen

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// tilize turns a row-major matrix into tiles or back, some rows of tiles at a time.
func tilize(s *scene) {
	e, t := s.engine(), s.team(1)
	blocks, down, across := s.count("blocks", 1, 6), s.count("down", 1, 2), s.count("across", 1, 6)
	rowFormat, tileFormat := pick(s.chooser, "format", lo.Without(e.formats, dsl.Bfp8, dsl.Bfp4)...), s.formatFor(e)
	backwards, m, block := s.flag("untilize"), shape{blocks * down * side, across * side}, down*across
	from, to := lo.Ternary(backwards, tileFormat, rowFormat), lo.Ternary(backwards, rowFormat, tileFormat)
	s.inDRAM = true
	in, tiles := s.input(from, m)
	out := s.output(to, m, lo.Map(tiles, func(t tile, _ int) tile { return e.pack(e.unpack(t), to) }))
	lo.Ternary(backwards, out, in).RowMajor()

	const cbIn, cbOut = 0, 16
	t.CB(cbIn, from, block*s.between("depth", 1, 2))
	t.CB(cbOut, to, block*s.between("depth", 1, 2))
	// Only the unpacker untilizes a width that is traced. It takes no block format, and ttsim has no model of Blackhole's.
	split, link, traced := t.Split(blocks), s.link(), s.flag("traced-width") && s.Chip == dsl.Wormhole && !from.IsBlock()
	eachRow := func(k *dsl.Kernel, b dsl.Int, start dsl.Addr, move func(row dsl.Int, at dsl.Addr)) {
		for row := range k.Range(down * side) {
			move(b.Mul(down*side).Add(row), start.Add(row.Mul(m.cols*rowFormat.ElementBytes())))
		}
	}
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		for b := range k.Each(split) {
			if backwards {
				link.fill(noc, k.CB(cbIn), in, b.Mul(block), block)
			} else {
				eachRow(k, b, k.CB(cbIn).Produce(block).WritePtr(), func(row dsl.Int, at dsl.Addr) { noc.ReadPage(in, row, at) })
				noc.ReadBarrier()
			}
		}
	})
	t.Compute(func(k *dsl.Kernel, dst *dsl.DST) {
		convert, width := lo.Ternary(backwards, dst.Untilize, dst.Tilize), lo.Ternary[dsl.Integer](traced, k.Int(across), across)
		for range k.Each(split) {
			convert(k.CB(cbIn).Consume(block), k.CB(cbOut).Produce(block), down, width)
		}
	}, e.options()...)
	if !backwards {
		t.drainEach(split, link, cbOut, out, block)
		return
	}
	t.second(func(k *dsl.Kernel, noc *dsl.NoC) {
		for b := range k.Each(split) {
			eachRow(k, b, k.CB(cbOut).Consume(block).ReadPtr(), func(row dsl.Int, at dsl.Addr) { noc.WritePage(out, row, at) })
			noc.WriteBarrier()
		}
	})
}
