package gen

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// affineDMA gathers strided windows of a matrix, from places that a random affine map gives, with several DMAs in flight.
// It counts in units: tiles, or runs of 64 bytes of a row-major matrix.
func affineDMA(s *scene) {
	t, tiled := s.team(1), s.flag("tiled")
	format := pick(s.chooser, "format", lo.Ternary(tiled, allFormats, plainFormats)...)
	runs, perStride, gap := s.count("runs", 1, 3), s.count("per-stride", 1, 3), s.between("gap", 0, 2)
	windows, slots, cols := s.count("windows", 1, 12), s.between("slots", 1, 3), s.between("cols", 1, 4)
	stride, count := perStride+gap, runs*perStride
	reach := (runs-1)*stride + perStride
	rows := (reach+cols-1)/cols + s.between("spare-rows", 0, 2)
	places, index := rows*cols-reach+1, s.affine(3)

	var sources []int
	for window := range windows {
		for i := range count {
			sources = append(sources, floorMod(index.eval(window), places)+i/perStride*stride+i%perStride)
		}
	}
	unit, unitBytes := 1, format.TileBytes() // in elements of the memrefs
	var in, out dsl.Buffer
	if tiled {
		var tiles []tile
		in, tiles = s.input(format, shape{rows * side, cols * side})
		out = s.output(format, shape{count * side, windows * side}, lo.Map(sources, func(i, _ int) tile { return tiles[i] }))
	} else {
		unit, unitBytes, s.inDRAM = 64/format.ElementBytes(), 64, true
		values := s.numbers(format, rows*cols*unit, false)
		in, _ = s.inputOf(format, shape{rows, cols * unit}, values)
		moved := slices.Concat(lo.Map(sources, func(i, _ int) []float64 { return values[i*unit:][:unit] })...)
		in, out = in.RowMajor(), s.outputOf(format, shape{count, windows * unit}, moved, nil).RowMajor()
	}

	scratch, split, size := t.Scratch(slots*count*unitBytes), t.Split(windows), count*unit
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		view := lo.Ternary(tiled, dsl.Addr.TileView, dsl.Addr.View)(k.Addr(scratch), format, slots, size)
		from, to, arrived, left := k.MemRef(in), k.MemRef(out), k.Tags(slots), k.Tags()
		at := func(m dsl.MemRef, cols int, i dsl.Index) dsl.Element {
			return m.At(i.FloorDiv(cols), i.Mod(cols).Mul(unit))
		}
		first, end := k.Share(split)
		for i := range k.AffineRangeBy(first, end.Add(slots-1), 1) {
			k.If(i.Int().Lt(end.Int()), func() {
				source, slot := at(from, cols, index.trace(i).Mod(places)), i.Mod(slots)
				if gap == 0 {
					noc.DMAStart(source, view.At(slot, 0), arrived.At(slot), size)
				} else {
					noc.DMAStartStrided(source, view.At(slot, 0), arrived.At(slot), size, stride*unit, perStride*unit)
				}
			})
			oldest := i.Sub(slots - 1)
			k.If(oldest.Int().Ge(first.Int()), func() {
				slot := oldest.Mod(slots)
				noc.DMAWait(arrived.At(slot), size)
				noc.DMAStart(view.At(slot, 0), at(to, windows, oldest.Mul(count)), left.At(), size).DMAWait(left.At(), size)
			})
		}
	})
}

// affineMap is a function of a loop's counter, written once in Go and once in the DSL.
type affineMap struct {
	eval  func(i int) int
	trace func(i dsl.Index) dsl.Index
}

func floorMod(x, n int) int { return (x%n + n) % n }

func floorDiv(x, n int) int { return (x - floorMod(x, n)) / n }

func (s *scene) affine(depth int) affineMap {
	if depth == 0 || !s.another("node", 0, 1, 1) {
		return affineMap{func(i int) int { return i }, func(i dsl.Index) dsl.Index { return i }}
	}
	x, o := s.affine(depth-1), pick(s.chooser, "operator", affineOperators...)
	if (o.name == "add" || o.name == "sub") && s.flag("of-counter") {
		y := s.affine(depth - 1)
		return affineMap{
			func(i int) int { return o.eval(x.eval(i), y.eval(i)) },
			func(i dsl.Index) dsl.Index { return o.trace(x.trace(i), y.trace(i)) },
		}
	}
	n := pick(s.chooser, "constant", lo.Ternary(o.divides, []int{1, 2, 3, 4, 6}, []int{1, 0, 2, 3, 4, 6, -1, -2, -7})...)
	return affineMap{func(i int) int { return o.eval(x.eval(i), n) }, func(i dsl.Index) dsl.Index { return o.trace(x.trace(i), n) }}
}

type affineOperator struct {
	name    string
	divides bool
	eval    func(x, y int) int
	trace   func(dsl.Index, dsl.Affine) dsl.Index
}

func (o affineOperator) String() string { return o.name }

var affineOperators = []affineOperator{
	{"add", false, func(x, y int) int { return x + y }, dsl.Index.Add},
	{"sub", false, func(x, y int) int { return x - y }, dsl.Index.Sub},
	{"mul", false, func(x, y int) int { return x * y }, dsl.Index.Mul},
	{"floordiv", true, floorDiv, dsl.Index.FloorDiv},
	{"ceildiv", true, func(x, y int) int { return -floorDiv(-x, y) }, dsl.Index.CeilDiv},
	{"mod", true, floorMod, dsl.Index.Mod},
}
