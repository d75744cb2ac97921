package gallery_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/gallery"
	"github.com/tilewright/tilewright/internal/testenv"
)

// exhibit is a program with some inputs, and what float64 arithmetic makes of them.
type exhibit struct {
	name    string
	program func(dsl.Chip) *dsl.Program
	inputs  device.Arrays
	options []device.Option
	output  string
	want    []float64
	floor   float64  // an error this large is allowed, beside bf16's rounding
	printed []string // the ends of the lines that it prints
	always  bool     // it runs on Metalium even in a test that is not thorough
}

func float64s(a device.Array) []float64 {
	return lo.Map(a.Float32s(), func(x float32, _ int) float64 { return float64(x) })
}

func each(a device.Array, f func(x float64, i int) float64) []float64 { return lo.Map(float64s(a), f) }

// spread is an array of bf16 numbers within some distance of a centre.
func spread(seed uint64, centre, distance float64, shape ...int) device.Array {
	return device.NewArray(each(testenv.Random(seed, shape...), func(x float64, _ int) float64 {
		return float64(math.Float32frombits(math.Float32bits(float32(centre+x*distance)) &^ 0xffff))
	}), shape...)
}

func copying(name string, rows, cols, copies int, program func(dsl.Chip) *dsl.Program) exhibit {
	in := testenv.Random(1, rows, cols)
	return exhibit{name: name, program: program, inputs: device.Arrays{"in": in}, output: "out", want: slices.Repeat(float64s(in), copies)}
}

func adding(name string, rows, cols int, program func(dsl.Chip) *dsl.Program) exhibit {
	a, b := testenv.Random(1, rows, cols), testenv.Random(2, rows, cols)
	return exhibit{
		name: name, program: program, inputs: device.Arrays{"a": a, "b": b}, output: "c", floor: 1.0 / 2048,
		want: each(a, func(x float64, i int) float64 { return x + float64(b.Float32s()[i]) }),
	}
}

func mapping(name string, f func(float64) float64, program func(dsl.Chip, int, int) *dsl.Program) exhibit {
	x := spread(1, 0, 6, 50, 70)
	return exhibit{
		name: name, program: func(c dsl.Chip) *dsl.Program { return program(c, 50, 70) }, inputs: device.Arrays{"x": x}, output: "y",
		want: each(x, func(x float64, _ int) float64 { return f(x) }), floor: 1e-5,
	}
}

func multiplying(name string, s gallery.Shape, program func(dsl.Chip, gallery.Shape) *dsl.Program) exhibit {
	a, b := testenv.Random(1, s.M, s.K), testenv.Random(2, s.K, s.N)
	want, x, y := make([]float64, s.M*s.N), float64s(a), float64s(b)
	for i := range want {
		for k := range s.K {
			want[i] += x[i/s.N*s.K+k] * y[k*s.N+i%s.N]
		}
	}
	return exhibit{
		name: name, program: func(c dsl.Chip) *dsl.Program { return program(c, s) }, inputs: device.Arrays{"a": a, "b": b}, output: "c",
		want: want, floor: math.Sqrt(float64(s.K)) / 1024,
	}
}

func blocked(s gallery.Shape, blocks gallery.Blocks) exhibit {
	return multiplying(fmt.Sprint("MatmulBlocked", s, blocks), s, func(c dsl.Chip, s gallery.Shape) *dsl.Program { return gallery.MatmulBlocked(c, s, blocks) })
}

func multicast(s gallery.Shape, blocks gallery.Blocks) exhibit {
	return multiplying(fmt.Sprint("MatmulMulticast", s, blocks), s, func(c dsl.Chip, s gallery.Shape) *dsl.Program { return gallery.MatmulMulticast(c, s, blocks) })
}

func byRows(x device.Array, f func(row []float64) []float64) []float64 {
	return lo.FlatMap(lo.Chunk(float64s(x), x.Shape()[1]), func(row []float64, _ int) []float64 { return f(row) })
}

func softmax(rows, cols int, centre float64) exhibit {
	x := spread(1, centre, 8, rows, cols)
	return exhibit{
		name: fmt.Sprint("Softmax", x.Shape()), program: func(c dsl.Chip) *dsl.Program { return gallery.Softmax(c, rows, cols) },
		inputs: device.Arrays{"x": x}, output: "y", floor: 1e-9,
		want: byRows(x, func(row []float64) []float64 {
			exps := lo.Map(row, func(x float64, _ int) float64 { return math.Exp(x - centre) })
			sum := lo.Sum(exps)
			return lo.Map(exps, func(e float64, _ int) float64 { return e / sum })
		}),
	}
}

func layerNorm(rows, cols int, centre float64) exhibit {
	const epsilon = 1e-5
	x, gamma, beta := spread(1, centre, 3, rows, cols), spread(2, 1, 0.5, 1, cols), testenv.Random(3, 1, cols)
	return exhibit{
		name: fmt.Sprint("LayerNorm", x.Shape()), program: func(c dsl.Chip) *dsl.Program { return gallery.LayerNorm(c, rows, cols, epsilon) },
		inputs: device.Arrays{"x": x, "gamma": gamma, "beta": beta}, output: "y", floor: 0.01,
		want: byRows(x, func(row []float64) []float64 {
			mean := lo.Mean(row)
			variance := lo.MeanBy(row, func(x float64) float64 { return (x - mean) * (x - mean) })
			return lo.Map(row, func(x float64, i int) float64 {
				return (x-mean)/math.Sqrt(variance+epsilon)*float64(gamma.Float32s()[i]) + float64(beta.Float32s()[i])
			})
		}),
	}
}

func gather() exhibit {
	const tableRows, cols, count = 100, 50, 150
	table, indices := testenv.Random(1, tableRows, cols), lo.Times(count, func(i int) int { return i * i * 7 % tableRows })
	rows := lo.Chunk(float64s(table), cols)
	return exhibit{
		name: "Gather", program: func(c dsl.Chip) *dsl.Program { return gallery.Gather(c, tableRows, cols, count) },
		inputs: device.Arrays{"table": table, "indices": device.NewArray(indices, count)}, output: "out",
		want: lo.FlatMap(indices, func(row, _ int) []float64 { return rows[row] }),
	}
}

func pad() exhibit {
	const rows, cols, paddedRows, paddedCols, fill = 70, 5, 75, 9, -3
	return exhibit{
		name: "Pad", program: func(c dsl.Chip) *dsl.Program { return gallery.Pad(c, rows, cols, paddedRows, paddedCols) },
		inputs: device.Arrays{"in": device.NewArray(lo.Range(rows*cols), rows, cols)}, options: []device.Option{device.Param("fill", fill)}, output: "out",
		want: lo.Times(paddedRows*paddedCols, func(i int) float64 {
			row, col := i/paddedCols, i%paddedCols
			return float64(lo.Ternary(row < rows && col < cols, row*cols+col, fill))
		}),
	}
}

func (e exhibit) everyTime() exhibit {
	e.always = true
	return e
}

func exhibits() []exhibit {
	return []exhibit{
		{name: "HelloMovers", program: gallery.HelloMovers, printed: []string{"hello from the reader of column 0", "hello from the writer of column 0"}},
		{name: "HelloCompute", program: gallery.HelloCompute, printed: []string{"hello from compute"}},
		{
			name: "HelloFloat", program: gallery.HelloFloat, inputs: device.Arrays{"pair": device.NewArray([]float32{-1.5, -2}, 2)},
			options: []device.Option{device.Param("x", 2.5)}, printed: []string{"x is 2.5", "the first is larger: true"},
		},
		copying("Loopback", 70, 100, 1, func(c dsl.Chip) *dsl.Program { return gallery.Loopback(c, 70, 100) }),
		{
			name: "AddIntegers", program: gallery.AddIntegers, output: "c", want: []float64{-7},
			inputs: device.Arrays{"a": device.NewArray([]int{14}, 1), "b": device.NewArray([]int{-21}, 1)},
		},
		copying("ShardRows", 20, 64, 1, func(c dsl.Chip) *dsl.Program { return gallery.ShardRows(c, 5, 64) }),
		pad(),
		gather().everyTime(),
		copying("PassTile", 32, 32, 1, gallery.PassTile),
		copying("MulticastTile", 32, 32, 7, func(c dsl.Chip) *dsl.Program { return gallery.MulticastTile(c, 7) }),
		adding("AddTwoTiles", 32, 32, gallery.AddTwoTiles),
		adding("Add", 70, 100, func(c dsl.Chip) *dsl.Program { return gallery.Add(c, 70, 100) }),
		adding("AddVectors", 5, 1024, func(c dsl.Chip) *dsl.Program { return gallery.AddVectors(c, 5) }),
		adding("AddMultiCore", 300, 250, func(c dsl.Chip) *dsl.Program { return gallery.AddMultiCore(c, 300, 250) }),
		adding("AddShards", 192, 288, func(c dsl.Chip) *dsl.Program { return gallery.AddShards(c, dsl.Grid(3, 2), 96, 96) }),
		mapping("Exp", math.Exp, gallery.Exp),
		mapping("Softplus", func(x float64) float64 { return math.Log1p(math.Exp(x)) }, gallery.Softplus),
		multiplying("MatmulSingleCore", gallery.Shape{M: 40, K: 100, N: 70}, func(c dsl.Chip, s gallery.Shape) *dsl.Program { return gallery.MatmulSingleCore(c, s) }),
		multiplying("MatmulMultiCore", gallery.Shape{M: 100, K: 70, N: 130}, func(c dsl.Chip, s gallery.Shape) *dsl.Program { return gallery.MatmulMultiCore(c, s) }),
		blocked(gallery.Shape{M: 200, K: 150, N: 170}, gallery.Blocks{Rows: 4, Inner: 2, Cols: 2}),
		multicast(gallery.Shape{M: 150, K: 200, N: 300}, gallery.Blocks{Rows: 2, Inner: 2, Cols: 4}).everyTime(),
		softmax(70, 200, -120).everyTime(), // so far below the zeros of its padding that they would swamp it
		layerNorm(70, 200, 4).everyTime(),
	}
}

// check runs on the simulator, and on Metalium if that is there, where the bits must be the same.
func (e exhibit) check(t *testing.T, program *device.Program, onMetalium bool) {
	t.Helper()
	if !onMetalium {
		t.Setenv("TT_METAL_HOME", "")
	}
	var printed strings.Builder
	testenv.OnBackEnds(t, program, e.inputs, true, func(t *testing.T, outputs device.Arrays) {
		for _, line := range e.printed {
			require.Contains(t, printed.String(), line+"\n")
		}
		printed.Reset()
		got, rounding := float64s(outputs[e.output]), lo.Ternary(e.floor == 0, 0, 1.0/128)
		require.Len(t, got, len(e.want))
		for i, x := range got {
			if near := math.Abs(x-e.want[i]) <= e.floor+rounding*math.Abs(e.want[i]); !near {
				t.Fatalf("%s[%d] is %g, want %g", e.output, i, x, e.want[i])
			}
		}
	}, append(e.options, device.PrintTo(&printed))...)
}

func build(t *testing.T, p *dsl.Program) *device.Program {
	t.Helper()
	program, err := p.Build()
	require.NoError(t, err)
	require.Empty(t, program.Warnings())
	return program
}

func TestGallery(t *testing.T) {
	for _, e := range exhibits() {
		t.Run(e.name, func(t *testing.T) {
			testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
				program := build(t, e.program(chip))
				require.Equal(t, e.name == "Gather", len(program.Unproved()) > 0, program.Unproved())
				t.Run("ttmlir-opt", func(t *testing.T) { testenv.TTMLIROpt(t, program.MLIR()) })
				e.check(t, program, e.always || os.Getenv("TILEWRIGHT_THOROUGH") != "")
			})
		})
	}
}

func TestOtherSizes(t *testing.T) {
	for _, e := range []exhibit{
		blocked(gallery.Shape{M: 1, K: 1, N: 1}, gallery.Blocks{Rows: 1, Inner: 1, Cols: 1}),
		blocked(gallery.Shape{M: 300, K: 40, N: 290}, gallery.Blocks{Rows: 1, Inner: 3, Cols: 1}),
		blocked(gallery.Shape{M: 100, K: 100, N: 200}, gallery.Blocks{Rows: 3, Inner: 1, Cols: 6}),
		multicast(gallery.Shape{M: 30, K: 100, N: 250}, gallery.Blocks{Rows: 1, Inner: 1, Cols: 1}),
		multicast(gallery.Shape{M: 250, K: 33, N: 100}, gallery.Blocks{Rows: 2, Inner: 4, Cols: 5}),
		multicast(gallery.Shape{M: 64, K: 64, N: 64}, gallery.Blocks{Rows: 2, Inner: 1, Cols: 2}),
		softmax(1, 1, 0), softmax(2100, 32, 50), softmax(33, 1000, 0),
		layerNorm(5, 7, 0), layerNorm(2100, 64, -2), layerNorm(33, 1000, 0),
	} {
		t.Run(e.name, func(t *testing.T) { e.check(t, build(t, e.program(dsl.Wormhole)), false) })
	}
}

func TestEachMatmulReadsLess(t *testing.T) {
	const side, tileBytes = 8, 2048
	shape, blocks := gallery.Shape{M: side * 32, K: side * 32, N: side * 32}, gallery.Blocks{Rows: 2, Inner: 2, Cols: 2}
	inputs := device.Arrays{"a": testenv.Random(1, shape.M, shape.K), "b": testenv.Random(2, shape.K, shape.N)}
	for tiles, p := range map[int64]*dsl.Program{
		2 * side * side * side: gallery.MatmulMultiCore(dsl.Wormhole, shape),
		side * side * side:     gallery.MatmulBlocked(dsl.Wormhole, shape, blocks),
		2 * side * side:        gallery.MatmulMulticast(dsl.Wormhole, shape, blocks),
	} {
		result, err := sim.Run(t.Context(), build(t, p), inputs)
		require.NoError(t, err)
		require.Equal(t, tiles*tileBytes, result.Stats.DRAMBytesRead)
	}
}

func TestSizesThatCannotWorkAreRefused(t *testing.T) {
	large := gallery.Shape{M: 1024, K: 1024, N: 1024}
	for rule, p := range map[diag.Rule]*dsl.Program{
		diag.OffGrid:        gallery.MatmulMulticast(dsl.Wormhole, large, gallery.Blocks{Rows: 2, Inner: 2, Cols: 2}),
		diag.L1Budget:       gallery.MatmulBlocked(dsl.Wormhole, large, gallery.Blocks{Rows: 16, Inner: 16, Cols: 16}),
		diag.BadDeclaration: gallery.MatmulBlocked(dsl.Wormhole, large, gallery.Blocks{}),
		diag.Misaligned:     gallery.ShardRows(dsl.Wormhole, 2, 8),
	} {
		_, err := p.Build()
		require.ErrorContains(t, err, string(rule))
	}
}

func TestGatherRefusesAnIndexOutsideTheTable(t *testing.T) {
	_, err := sim.Run(t.Context(), build(t, gallery.Gather(dsl.Wormhole, 4, 32, 2)),
		device.Arrays{"table": testenv.Random(1, 4, 32), "indices": device.NewArray([]int{3, 4}, 2)})
	require.ErrorContains(t, err, string(diag.OutOfBounds))
}
