package sfpu_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/internal/tile"
)

func (n numbers) tile(seed uint64, r sfpu.Range) []float64 {
	random := rand.New(rand.NewPCG(seed, 3))
	return lo.Times(tileSize, func(int) float64 { return n.sample(random, r) })
}

func column(data []float64, col int) []float64 {
	return lo.Times(len(data)/32, func(row int) float64 { return data[32*row+col] })
}

func TestReductionsAndSorts(t *testing.T) {
	var rigs []rig
	for _, n := range []numbers{bf16, f16, f32, int32s, uint16s} {
		trials := reductions(n)
		if !n.format.IsInteger() {
			trials = slices.Concat(trials, argMaxes(n), sorts(n), []trial{draws()})
		}
		rigs = append(rigs, rig{in: n, out: n, trials: trials})
	}
	runRigs(t, rigs...)
}

func reductions(n numbers) (trials []trial) {
	sum, largest, span := (*dsl.DST).SumWithin, (*dsl.DST).MaxWithin, sfpu.Range{Min: -30, Max: 30}
	if n.format.IsInteger() {
		sum, largest, span = (*dsl.DST).SumWithinInt, (*dsl.DST).MaxWithinInt, sfpu.Range{Min: n.least, Max: n.most}
	}
	specials := n.specials()
	input := slices.Concat(n.tile(1, span), n.tile(2, sfpu.Range{Min: span.Min, Max: lo.Ternary(n == uint16s, 9.0, -1.0)}),
		lo.Times(tileSize, func(i int) float64 { return specials[i*i/97%32] }))
	for _, grain := range []dsl.Grain{dsl.PerRow, dsl.PerColumn, dsl.PerTile} {
		check := func(fold func([]float64) float64, tolerance float64) func(*testing.T, [][]float64) {
			return func(t *testing.T, results [][]float64) {
				for i := 0; i < 2*tileSize; i += 7 {
					whole := input[i/tileSize*tileSize:][:tileSize]
					group := map[dsl.Grain][]float64{dsl.PerRow: input[i&^31:][:32], dsl.PerColumn: column(whole, i%32), dsl.PerTile: whole}[grain]
					size := lo.SumBy(group, math.Abs)
					require.InDelta(t, n.cut(fold(group)), results[0][i], tolerance*size, "element %d", i)
				}
			}
		}
		trials = append(trials, trial{
			name: fmt.Sprint("sum ", grain), inputs: [][]float64{input, input}, results: []int{1},
			ops:   func(k kernel, dst *dsl.DST) { sum(dst, grain, k.zero.Add(1)) },
			check: check(lo.Sum[float64], lo.Ternary(n.format.IsInteger(), 0, 4*n.lastPlace())),
		}, trial{
			name: fmt.Sprint("max ", grain), inputs: [][]float64{input}, results: []int{0},
			ops: func(_ kernel, dst *dsl.DST) { largest(dst, grain, 0) }, check: check(lo.Max[float64], 0),
		})
	}
	return trials
}

// rowNumbers is a tile in which each element is its row, counted from first.
func rowNumbers(first int) []float64 {
	return lo.Times(tileSize, func(i int) float64 { return float64(first + i/32) })
}

// asIfRowMajor is the tile whose face order is the given data's row-major order; or the inverse.
func asIfRowMajor(data []float64, inverse bool) []float64 {
	out := make([]float64, tileSize)
	for i := range out {
		if at := tile.Index(i/32, i%32); inverse {
			out[at] = data[i]
		} else {
			out[i] = data[at]
		}
	}
	return out
}

func argMaxes(n numbers) (trials []trial) {
	first, second := n.tile(3, sfpu.Range{Min: -4, Max: 4}), n.tile(4, sfpu.Range{Min: -4, Max: 4})
	for _, options := range []dsl.ArgMaxOptions{{}, {Rows: 9}, {Rows: 19}, {RowMajor: true}, {RowMajor: true, Rows: 9}, {Chunk: 0}, {RowMajor: true, Chunk: 0}} {
		laid := func(data []float64, inverse bool) []float64 {
			return lo.Ternary(options.RowMajor, asIfRowMajor(data, inverse), data)
		}
		c := trial{name: fmt.Sprint("argmax", options), inputs: [][]float64{laid(first, false), first, laid(rowNumbers(0), false)}, results: []int{0, 2}}
		all := first[:32*lo.CoalesceOrEmpty(options.Rows, 32)]
		c.ops = func(_ kernel, dst *dsl.DST) { dst.ArgMax(0, 2, options) }
		if options.Chunk != nil {
			all = slices.Concat(first, second)
			c.inputs = append(c.inputs, first, laid(second, false), laid(rowNumbers(32), false))
			c.ops = func(_ kernel, dst *dsl.DST) {
				dst.ArgMax(0, 2, options).CopySlot(4, 0).CopySlot(5, 2).ArgMax(0, 2, dsl.ArgMaxOptions{RowMajor: options.RowMajor, Chunk: 1})
			}
		}
		c.check = func(t *testing.T, results [][]float64) {
			for col := range 32 {
				want, at := lo.MaxIndex(column(all, col))
				require.Equal(t, []float64{want, float64(at)}, []float64{laid(results[0], true)[col], laid(results[1], true)[col]}, "column %d", col)
			}
		}
		trials = append(trials, c)
	}
	return trials
}

func sorts(n numbers) (trials []trial) {
	values := slices.Concat(n.tile(5, sfpu.Range{Min: -1000, Max: 1000}), n.tile(6, sfpu.Range{Min: -1000, Max: 1000}))
	sorting := func(name string, ops func(*dsl.DST), want func(column []float64) []float64) {
		trials = append(trials, trial{
			name: name, inputs: [][]float64{values[:tileSize], values[:tileSize], values[tileSize:], rowNumbers(0), rowNumbers(32)}, results: []int{1, 2, 3, 4},
			ops: func(_ kernel, dst *dsl.DST) { ops(dst) },
			check: func(t *testing.T, results [][]float64) {
				for col := range 32 {
					before, got, rows := column(values, col), column(slices.Concat(results[:2]...), col), column(slices.Concat(results[2:]...), col)
					wanted := want(slices.Clone(before))
					require.Equal(t, wanted, got[:len(wanted)], "column %d", col)
					require.Equal(t, got, lo.Map(rows, func(row float64, _ int) float64 { return before[int(row)] }))
					require.Len(t, lo.Uniq(rows), 2*chip.TileSide)
				}
			},
		})
	}
	for _, length := range []int{2, 8, 32, 64} {
		sorting(fmt.Sprint("runs of ", length), func(dst *dsl.DST) { dst.SortRuns(1, length, dsl.Ascending) }, func(column []float64) []float64 {
			for at := 0; at < len(column); at += length {
				if slices.Sort(column[at:][:length]); at&length != 0 {
					slices.Reverse(column[at:][:length])
				}
			}
			return column
		})
	}
	for _, k := range []int{4, 8, 16, 32} {
		sorting(fmt.Sprint("top ", k), func(dst *dsl.DST) {
			dst.SortRuns(1, k, dsl.Descending)
			for round := 0; k<<round < 64; round++ {
				dst.MergeRuns(1, round, k).RebuildRuns(1, round, k, dsl.Descending)
			}
		}, func(column []float64) []float64 {
			slices.Sort(column)
			slices.Reverse(column)
			return column[:k]
		})
	}
	return trials
}

// draws checks that numbers stay in their range and fill it evenly, that neighbours are unrelated, and that a seed repeats them.
func draws() trial {
	const tiles, bins = 8, 16
	return trial{
		name: "rand", inputs: [][]float64{make([]float64, tileSize)}, results: lo.Range(tiles),
		ops: func(kernel kernel, dst *dsl.DST) {
			dst.Seed(7)
			for slot := range kernel.Range(tiles - 1) {
				dst.Rand(slot, -1, 2).CopySlot(slot, slot)
			}
			dst.Seed(7).Rand(tiles-1, -1, 2)
		},
		check: func(t *testing.T, results [][]float64) {
			require.Equal(t, results[0], results[tiles-1])
			all := slices.Concat(results[:tiles-1]...)
			require.GreaterOrEqual(t, slices.Min(all), -1.0)
			require.Less(t, slices.Max(all), 1.0)
			for _, count := range lo.CountValuesBy(all, func(x float64) int { return int((x + 1) / 2 * bins) }) {
				require.InEpsilon(t, len(all)/bins, count, 0.2)
			}
			for _, apart := range []int{1, 2, 16, 32, 64, 128, tileSize} {
				correlation := 3 * lo.Mean(lo.Map(all[apart:], func(x float64, i int) float64 { return x * all[i] }))
				require.InDelta(t, 0, correlation, 0.05, "of elements %d apart", apart)
			}
		},
	}
}
