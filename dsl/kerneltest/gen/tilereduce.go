package gen

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
)

// tileReduce takes sums or maxima, of some grain, over each row of a matrix's tiles.
func tileReduce(s *scene) {
	e, t := s.engine(), s.team(1)
	down, across, of := s.count("down", 1, 8), s.count("across", 1, 4), pick(s.chooser, "grain", grains...)
	from, to, sums := s.formatFor(e), s.formatFor(e), e.formats[0] == dsl.F16 || s.oneOf("reduce", "sum", "max") == "sum" // ttsim has no maximum of f16
	e.wide = e.wide && from != dsl.F16                                                                                    // nor can it take f16 back from a 32-bit slot
	m, scale := shape{down * side, across * side}, 1.0
	values := s.numbers(from, m.rows*m.cols, s.flag("whole"))
	if sums { // of one sign, or the bound would dwarf the sum
		values, scale = lo.Map(values, func(x float64, _ int) float64 { return math.Abs(x) }), pick(s.chooser, "scale", 1, 0.25)
	}
	in, tiles := s.inputOf(from, m, values)
	out := s.output(to, column(down), lo.Map(lo.Chunk(e.unpackAll(tiles), across), func(row []tile, _ int) tile {
		return e.pack(e.reduce(row, of, sums, scale), to)
	}))
	scalerFormat := lo.Ternary(from == dsl.F16, dsl.F16, dsl.BF16)
	scaler := s.program.Constant(s.newName("scaler"), scalerFormat, device.NewArray(slices.Repeat([]float64{scale}, elements), side, side))

	const cbIn, cbScaler, cbOut = 0, 2, 16
	t.CB(cbIn, from, s.between("depth", 1, 3))
	t.CB(cbScaler, scalerFormat, 1)
	t.CB(cbOut, to, s.between("depth", 1, 2))
	rows, link, loop, slot := t.Split(down), s.link(), s.looper(), s.between("slot", 0, e.slots()-1)
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		link.fill(noc, k.CB(cbScaler), scaler, k.Int(0), 1)
		for row := range k.Each(rows) {
			loop(k, across, func(col dsl.Int) { link.fill(noc, k.CB(cbIn), in, row.Mul(across).Add(col), 1) })
		}
	})
	t.Compute(func(k *dsl.Kernel, dst *dsl.DST) {
		scaler, reduce := k.CB(cbScaler).Consume(1), lo.Ternary(sums, dst.ReduceSum, dst.ReduceMax)
		for range k.Each(rows) {
			dst.Acquire()
			loop(k, across, func(dsl.Int) { reduce(dsl.Grain(of), k.CB(cbIn).Consume(1), scaler, 0, 0, slot) })
			dst.Commit().Wait().Pack(slot, k.CB(cbOut).Produce(1)).Release()
		}
	}, e.options()...)
	t.drainEach(rows, link, cbOut, out, 1)
}

// gathered is the exact sums or maxima of some tiles, each at its grain's holder.
func gathered(tiles []tile, of grain, sums bool) []span {
	results := make([]span, elements)
	for n, t := range tiles {
		for i := range elements {
			switch x, so := t.at(i), &results[of.holder(i)]; {
			case n == 0 && of.holder(i) == i:
				*so = x
			case sums:
				*so = so.plus(x)
			default:
				*so = span{max(x.low, so.low), max(x.high, so.high)}
			}
		}
	}
	return results
}

// reduceWithin is the SFPU's reduction, which adds in float32 and spreads its results over the tile.
func (e engine) reduceWithin(t tile, of grain, sums bool) tile {
	if dsl.Grain(of) == dsl.PerTile { // the columns' results pass through the slot
		return e.reduceWithin(e.reduceWithin(t, grain(dsl.PerColumn), sums), grain(dsl.PerRow), sums)
	}
	results, bits := gathered([]tile{t}, of, sums), e.dstBits()
	sizes := gathered([]tile{tileOf(func(i int) span { return span{0, t.at(i).size()} })}, of, true)
	return tileOf(func(i int) span {
		return results[of.holder(i)].widened(lo.Ternary(sums, sizes[of.holder(i)].high*0x1p-18, 0)).rounded(bits)
	})
}

// reduce is what the matrix unit packs for some tiles, with zeros outside the grain. The terms of a sum must not be negative.
func (e engine) reduce(tiles []tile, of grain, sums bool, scale float64) tile {
	results := gathered(tiles, of, sums)
	// The unit goes over a tile twice for PerTile. Between faces and tiles, the result so far may be cut to bf16.
	passes := lo.Ternary(dsl.Grain(of) == dsl.PerTile, 2.0, 1)
	ofProduct, ofSum := e.losses()
	lost := passes * (ofProduct + float64(len(tiles))*(2*ofSum+0x1p-6))
	return tileOf(func(i int) span {
		x := results[i]
		if sums {
			factor := math.Pow(scale, passes)
			x = x.widened(x.size() * lost).times(span{factor, factor})
		}
		return x.rounded(precision(dsl.BF16))
	})
}
