package dsl_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// bench is a core that holds some tiles of inputs a and b in CBs 0 and 1, and streams CB 16 out to c. Each is one tile wide.
type bench struct {
	chip         dsl.Chip
	in, out      dsl.Format
	tiles, total int
	options      []dsl.ComputeOption
}

func (b bench) program(compute func(k *dsl.Kernel, dst *dsl.DST, x, y, out dsl.CB)) *dsl.Program {
	p := dsl.NewProgram("expressions", b.chip)
	streams := dsl.Streams{0: p.Input("a", b.in, b.tiles*32, 32), 1: p.Input("b", b.in, b.tiles*32, 32)}
	cores := p.On(dsl.Core(0, 0))
	cores.CB(0, b.in, b.tiles)
	cores.CB(1, b.in, b.tiles)
	cores.CB(16, b.out, b.total)
	cores.StreamIn(cores.Split(b.tiles), streams)
	cores.Compute(func(k *dsl.Kernel, dst *dsl.DST) {
		compute(k, dst, k.CB(0).Consume(b.tiles), k.CB(1).Consume(b.tiles), k.CB(16).Produce(b.total))
	}, b.options...)
	cores.StreamOut(cores.Split(b.total), dsl.Streams{16: p.Output("c", b.out, b.total*32, 32)})
	return p
}

var oneTile = bench{chip: dsl.Wormhole, in: dsl.BF16, out: dsl.BF16, tiles: 1, total: 1}

// term is an expression of small whole numbers, which every unit and format holds exactly, with its value for each element.
type term struct {
	tile  dsl.Tile
	value func(element int) float32
	bound float32
}

func randomTerm(random *rand.Rand, pool []term, steps int) term {
	pick := func() term { return pool[len(pool)-1-random.IntN(1+random.IntN(len(pool)))] }
	for range steps {
		x, y, z := pick(), pick(), pick()
		other := dsl.Operand(y.tile)
		if c := float32(random.IntN(7) - 3); random.IntN(4) == 0 {
			other, y = c, term{value: func(int) float32 { return c }, bound: 3}
		}
		next := func(tile dsl.Tile, bound float32, f func(x, y, z float32) float32) {
			if bound <= 256 {
				pool = append(pool, term{tile, func(i int) float32 { return f(x.value(i), y.value(i), z.value(i)) }, bound})
			}
		}
		switch random.IntN(8) {
		case 0, 1:
			next(x.tile.Add(other), x.bound+y.bound, func(x, y, _ float32) float32 { return x + y })
		case 2:
			next(x.tile.Sub(other), x.bound+y.bound, func(x, y, _ float32) float32 { return x - y })
		case 3, 4:
			next(x.tile.Mul(other), x.bound*y.bound, func(x, y, _ float32) float32 { return x * y })
		case 5:
			next(x.tile.Max(other), max(x.bound, y.bound), func(x, y, _ float32) float32 { return max(x, y) })
		case 6:
			next(x.tile.Neg(), x.bound, func(x, _, _ float32) float32 { return -x })
		case 7:
			next(x.tile.Where(other, z.tile), max(y.bound, z.bound), func(x, y, z float32) float32 { return lo.Ternary(x != 0, y, z) })
		}
	}
	return pool[len(pool)-1]
}

// randomExpressions stores one random expression for each seed, by StoreBlock or by EvalBlock over a live slot.
func randomExpressions(c dsl.Chip, seeds ...uint64) (p *dsl.Program, inputs device.Arrays, want func() []float32) {
	random := rand.New(rand.NewPCG(seeds[0], 1))
	n := 1 + random.IntN(7)
	b := bench{chip: c, in: dsl.BF16, out: dsl.BF16, tiles: n, total: n * len(seeds), options: []dsl.ComputeOption{dsl.FullSync()}}
	if seeds[0]%2 == 1 {
		b.options = append(b.options, dsl.FP32Accumulate())
	}
	small := func() []float32 { return lo.Times(n*1024, func(int) float32 { return float32(random.IntN(7) - 3) }) }
	as, bs := small(), small()
	leaf := func(tile dsl.Tile, data []float32, at func(int) int) term {
		return term{tile, func(i int) float32 { return data[at(i)] }, 3}
	}
	same := func(i int) int { return i }
	var terms []term
	p = b.program(func(k *dsl.Kernel, dst *dsl.DST, x, y, out dsl.CB) {
		for _, seed := range seeds {
			random := rand.New(rand.NewPCG(seed, 2))
			pool := []term{
				leaf(y.Block(0).BroadcastRow(), bs, func(i int) int { return i/1024*1024 + i%32 }),
				leaf(x.Tile(0).BroadcastCol(), as, func(i int) int { return i % 1024 / 32 * 32 }),
				leaf(y.Tile(n-1).BroadcastScalar(), bs, func(int) int { return (n - 1) * 1024 }),
				leaf(y.Block(0), bs, same), leaf(x.Block(0), as, same),
			}
			if n <= 3 && random.IntN(2) == 0 {
				dst.Acquire().EvalBlock(0, n, x.Block(0))
				terms = append(terms, randomTerm(random, append(pool, leaf(dst.SlotBlock(0), as, same)), random.IntN(7)))
				dst.EvalBlock(0, n, lo.LastOrEmpty(terms).tile, 3, 4, 5, 6, 7).Commit().Wait()
				for slot := range n {
					dst.Pack(slot, out)
				}
				dst.Release()
				continue
			}
			terms = append(terms, randomTerm(random, pool, random.IntN(9)))
			dst.StoreBlock(out, lo.Ternary[dsl.Integer](random.IntN(2) == 0, n, k.CoreX().Add(n)), lo.LastOrEmpty(terms).tile)
		}
	})
	inputs = device.Arrays{"a": device.NewArray(as, n*32, 32), "b": device.NewArray(bs, n*32, 32)}
	return p, inputs, func() []float32 {
		return lo.FlatMap(terms, func(t term, _ int) []float32 { return lo.Times(n*1024, t.value) })
	}
}

func requireElements[T comparable](t *testing.T, want, got []T) {
	t.Helper()
	require.Len(t, got, len(want))
	for i := range want {
		if want[i] != got[i] {
			t.Fatalf("element %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func TestRandomExpressions(t *testing.T) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, inputs, want := randomExpressions(dsl.Wormhole, seed)
			built, err := p.Build(lo.Ternary(seed%3 == 0, []device.BuildOption{device.Unoptimized()}, nil)...)
			require.NoError(t, err)
			require.Empty(t, built.Warnings())
			result, err := sim.Run(t.Context(), built, inputs)
			require.NoError(t, err)
			requireElements(t, want(), result.Outputs["c"].Float32s())
		})
	}
}

func TestExpressionsOnBothBackEnds(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, c chip.Chip) {
		for _, first := range []uint64{1000, 2001} {
			p, inputs, want := randomExpressions(c, lo.RangeFrom(first, 6)...)
			built, err := p.Build()
			require.NoError(t, err)
			testenv.OnBackEnds(t, built, inputs, true, func(t *testing.T, outputs device.Arrays) {
				requireElements(t, want(), outputs["c"].Float32s())
			})
		}
	})
}

func TestIntegerExpressions(t *testing.T) {
	edges := []int32{math.MinInt32 + 1, -70000, -1, 0, 1, 5, 70000, math.MaxInt32}
	as, bs := lo.Times(1024, func(i int) int32 { return edges[i%8] }), lo.Times(1024, func(i int) int32 { return edges[i/8%8] })
	b := bench{chip: dsl.Wormhole, in: dsl.Int32, out: dsl.Int32, tiles: 1, total: 2}
	built, err := b.program(func(k *dsl.Kernel, dst *dsl.DST, a, b, out dsl.CB) {
		x, y := a.Tile(0), b.Tile(0)
		dst.Store(out, x.Lt(y).Add(x.Ge(y).Mul(2)).Add(x.Eq(y).Shl(2)))
		dst.Store(out, dst.Const(7).Sub(x).Xor(y).Add(k.CoreX().Add(3)))
	}).Build()
	require.NoError(t, err)
	truth := func(holds bool) int64 { return lo.Ternary[int64](holds, 1, 0) }
	want := append(
		lo.Times(1024, func(i int) int64 { return truth(as[i] < bs[i]) + 2*truth(as[i] >= bs[i]) + 4*truth(as[i] == bs[i]) }),
		lo.Times(1024, func(i int) int64 { return int64((7 - as[i]) ^ bs[i] + 3) })...)
	inputs := device.Arrays{"a": device.NewArray(as, 32, 32), "b": device.NewArray(bs, 32, 32)}
	testenv.OnBackEnds(t, built, inputs, true, func(t *testing.T, outputs device.Arrays) {
		requireElements(t, want, outputs["c"].Int64s())
	})
}

func TestExpressionsKeepFloat32Bits(t *testing.T) {
	as, bs := lo.Times(1024, func(i int) float32 { return 1 + float32(i)*0x1p-23 }), lo.Times(1024, func(int) float32 { return 1 })
	b := bench{chip: dsl.Wormhole, in: dsl.F32, out: dsl.F32, tiles: 1, total: 1}
	built, err := b.program(func(_ *dsl.Kernel, dst *dsl.DST, a, b, out dsl.CB) { dst.Store(out, a.Tile(0).Sub(b.Tile(0))) }).Build()
	require.NoError(t, err)
	inputs := device.Arrays{"a": device.NewArray(as, 32, 32), "b": device.NewArray(bs, 32, 32)}
	testenv.OnBackEnds(t, built, inputs, true, func(t *testing.T, outputs device.Arrays) {
		requireElements(t, lo.Times(1024, func(i int) float32 { return float32(i) * 0x1p-23 }), outputs["c"].Float32s())
	})
}

func TestExpressionUsesTheMatrixUnitAndFillsDST(t *testing.T) {
	b := oneTile
	b.tiles, b.total = 16, 16
	built, err := b.program(func(_ *dsl.Kernel, dst *dsl.DST, a, b, out dsl.CB) {
		dst.StoreBlock(out, 16, a.Block(0).Mul(b.Block(0)).Add(a.Block(0)).Exp())
	}).Build()
	require.NoError(t, err)
	for op, times := range map[string]int{"mul_tiles": 1, "binary_dest_reuse_tiles": 1, "exp_tile": 1, "copy_tile": 0, "tile_regs_acquire": 1} {
		assert.Equal(t, times, strings.Count(built.MLIR(), "ttkernel."+op+"("), op)
	}
	kernels, err := built.Kernels()
	require.NoError(t, err)
	assert.Contains(t, kernels[1].Text, "batch < 16; batch += 8")
}

func TestBadExpressions(t *testing.T) {
	integers := bench{chip: dsl.Wormhole, in: dsl.Int32, out: dsl.Int32, tiles: 1, total: 1}
	faultsAsMarked(t,
		oneTile.program(func(_ *dsl.Kernel, dst *dsl.DST, a, _, out dsl.CB) {
			dst.Store(out, a.Tile(0).Add("1")) // want bad-operand
			dst.Store(out, dsl.Tile{})         // want bad-operand
		}),
		oneTile.program(func(_ *dsl.Kernel, dst *dsl.DST, a, b, out dsl.CB) {
			x := a.Tile(0)
			dst.Store(out, x.Exp().BroadcastRow().Neg()) // want bad-operand
			dst.Store(out, x.Xor(x))                     // want bad-operand
			dst.Store(out, x.Clamp(b.Tile(0), 1))        // want bad-operand
			dst.Store(out, x.Add(1e60))                  // want bad-operand
			dst.Store(out, dst.Slot(0).Exp())            // want bad-operand
			dst.Eval(0, x.Exp().Div(x.Log()))            // want dst-capacity
			dst.Eval(0, dst.Slot(1).Div(x.Log()), 1)     // want bad-operand
			dst.Eval(0, x, 0)                            // want bad-operand
			dst.Eval(-1, x)                              // want bad-operand
		}),
		integers.program(func(_ *dsl.Kernel, dst *dsl.DST, a, _, out dsl.CB) {
			dst.Store(out, a.Tile(0).Exp())                            // want bad-operand
			dst.Store(out, a.Tile(0).Add(0.5))                         // want bad-operand
			dst.Store(out, a.Tile(0).Typecast(dsl.F32))                // want bad-operand
			dst.Store(out, a.Tile(0).Typecast(dsl.F32).Add(a.Tile(0))) // want bad-operand
		}),
		oneTile.program(func(_ *dsl.Kernel, dst *dsl.DST, a, _, out dsl.CB) {
			tree := a.Tile(0).Exp()
			for range 9 {
				tree = tree.Exp().Div(tree).Div(tree.Log())
			}
			parts := lo.Times(9, func(i int) dsl.Tile { return a.Tile(0).Add(i) })
			sum := func(parts []dsl.Tile) dsl.Tile {
				return lo.Reduce(parts, func(sum, x dsl.Tile, _ int) dsl.Tile { return sum.Div(x) }, tree)
			}
			dst.Store(out, sum(parts).Div(sum(parts))) // want dst-capacity
		}),
	)
}

func TestExpressionsDoNotOutliveTheirTiles(t *testing.T) {
	faultsAsMarked(t, oneTile.program(func(k *dsl.Kernel, dst *dsl.DST, a, b, out dsl.CB) {
		x, y := a.Tile(0).Exp(), b.Tile(0)
		for range k.Range(2) {
			dst.Store(out, y)
			dst.Store(out, x) // want out-of-scope
			a.PopFront(1)
		}
		k.IfElse(k.CoreX().Eq(0), func() { b.PopFront(1) }, func() { dst.Store(out, y) })
		dst.Store(out, y) // want out-of-scope

		slot := dst.Slot(0)
		dst.Eval(1, slot.Exp()).Eval(0, slot.Neg())
		dst.Eval(2, slot) // want out-of-scope
	}))
}

func TestScopesHoldOneBlockAtATime(t *testing.T) {
	_, err := oneTile.program(func(_ *dsl.Kernel, _ *dsl.DST, a, _, _ dsl.CB) { a.Consume(1) }).Build()
	var fault *diag.Diagnostic
	require.ErrorAs(t, err, &fault)
	assert.Equal(t, diag.BadCount, fault.Rule)
}
