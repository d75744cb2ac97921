package gen

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
)

// gather copies the tiles that an input names. Its addresses come from data, so their bounds are left for the run to check.
func gather(s *scene) {
	t, format := s.team(1), pick(s.chooser, "format", allFormats...)
	choices, count := s.count("choices", 2, 8), s.count("tiles", 1, 16)
	table, tiles := s.input(format, column(choices))
	indices := lo.Times(count, func(int) float64 { return float64(s.data.Uint64() % uint64(choices)) })
	out := s.output(format, column(count), lo.Map(indices, func(i float64, _ int) tile { return tiles[int(i)] }))
	s.inDRAM = true
	indexFormat := pick(s.chooser, "index", dsl.UInt32, dsl.UInt16, dsl.UInt8)
	list, _ := s.inputOf(indexFormat, shape{1, count}, indices)
	load := map[dsl.Format]func(dsl.Addr) dsl.Int{dsl.UInt32: dsl.Addr.Load32, dsl.UInt16: dsl.Addr.Load16, dsl.UInt8: dsl.Addr.Load8}[indexFormat]
	s.Warnings = append(s.Warnings, diag.UnprovedBounds)

	t.CB(0, format, s.between("depth", 1, 3))
	scratch, split, link := t.Scratch(list.RowMajor().PageSize()), t.Split(count), s.link()
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadPage(list, 0, k.Addr(scratch)).ReadBarrier()
		for i := range k.Each(split) {
			link.fill(noc, k.CB(0), table, load(k.Addr(scratch).Add(i.Mul(indexFormat.ElementBytes()))), 1)
		}
	})
	t.drainEach(split, link, 0, out, 1)
}
