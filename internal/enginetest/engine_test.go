package enginetest

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/internal/tile"
)

var record = flag.Bool("record", false, "write testdata from what ttsim gives")

// config is a way to set up the engine. Every case runs in each, in one kernel.
type config struct {
	name      string
	a, b, out dsl.Format
	options   []dsl.ComputeOption
	slots     int
	tolerance float64  // as a share of a case's size
	without   []string // the beginnings of the names of cases that these formats cannot run
	thorough  bool     // it runs on ttsim only in a thorough test
}

var configs = []config{
	{name: "bf16", a: dsl.BF16, b: dsl.BF16, out: dsl.BF16, slots: 8, tolerance: 0.03},
	{name: "mixed", a: dsl.BF16, b: dsl.F32, out: dsl.BF16, slots: 4, tolerance: 0.02, options: wide(dsl.Fidelity(dsl.HiFi3))},
	{name: "f32", a: dsl.F32, b: dsl.F32, out: dsl.F32, slots: 4, tolerance: 0.004, thorough: true},
	{
		name: "f32-exact", a: dsl.F32, b: dsl.F32, out: dsl.F32, slots: 8, tolerance: 0.004, options: wide(dsl.FullSync()),
		without: []string{"broadcast", "transpose", "tilize", "unpacker", "overwrite"}, thorough: true,
	},
	{name: "bf16-wide", a: dsl.BF16, b: dsl.BF16, out: dsl.F32, slots: 8, tolerance: 0.02, options: wide(dsl.FullSync()), thorough: true},
	{name: "f16", a: dsl.F16, b: dsl.F16, out: dsl.F16, slots: 8, tolerance: 0.004, without: []string{"max"}, thorough: true},
	{
		name: "f16-wide", a: dsl.F16, b: dsl.F16, out: dsl.F16, slots: 4, tolerance: 0.004, options: wide(), thorough: true,
		without: []string{"max", "sum-per-row", "sum-per-tile", "sum-beside", "add-to", "sub-from", "sub-slot", "mul-slot", "overwrite", "unpacker"},
	},
	{name: "f32-narrow", a: dsl.F32, b: dsl.BF16, out: dsl.F32, slots: 8, tolerance: 0.04, options: []dsl.ComputeOption{dsl.NarrowDST()}, thorough: true},
	{
		name: "bfp8", a: dsl.Bfp8, b: dsl.BF16, out: dsl.Bfp8, slots: 8, tolerance: 0.12, options: []dsl.ComputeOption{dsl.Fidelity(dsl.LoFi)},
		without: []string{"tilize", "untilize", "unpacker", "accumulate"}, thorough: true,
	},
	{
		name: "bfp8-to-bf16", a: dsl.BF16, b: dsl.Bfp8, out: dsl.BF16, slots: 16, tolerance: 0.05,
		options: []dsl.ComputeOption{dsl.Fidelity(dsl.HiFi2), dsl.FullSync()}, without: []string{"unpacker"}, thorough: true,
	},
}

func wide(more ...dsl.ComputeOption) []dsl.ComputeOption { return append(more, dsl.FP32Accumulate()) }

func (c config) cases() []engineCase {
	return slices.DeleteFunc(allCases(), func(e engineCase) bool {
		return slices.ContainsFunc(c.without, func(prefix string) bool { return strings.HasPrefix(e.name, prefix) })
	})
}

// Each case runs on one set of tame operands, and then on sets that hold numbers of every size.
const rounds, operandTiles = 3, 4

func (c config) program(chip dsl.Chip, cases []engineCase) *dsl.Program {
	p := dsl.NewProgram("engine", chip)
	perRound := lo.SumBy(cases, func(e engineCase) int { return e.tiles })
	a, b := p.Input("a", c.a, rounds*operandTiles*32, 32), p.Input("b", c.b, rounds*operandTiles*32, 32)
	ones, scaler := p.Input("ones", c.b, 32, 32), p.Input("scaler", c.b, 32, 32)
	out := p.Output("out", c.out, rounds*perRound*32, 32)

	core := p.On(dsl.Core(0, 0))
	core.CB(0, c.a, operandTiles)
	core.CB(1, c.b, operandTiles)
	core.CB(2, c.b, 1)
	core.CB(3, c.b, 1)
	core.CB(16, c.out, perRound)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		kernel.Scope(func() {
			noc.ReadTile(ones, 0, kernel.CB(2).Produce(1).WritePtr()).ReadTile(scaler, 0, kernel.CB(3).Produce(1).WritePtr()).ReadBarrier()
		})
		for t := range kernel.Range(a.Tiles()) {
			noc.ReadTile(a, t, kernel.CB(0).Produce(1).WritePtr()).ReadTile(b, t, kernel.CB(1).Produce(1).WritePtr()).ReadBarrier()
		}
	})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		ones, scaler := kernel.CB(2).Consume(1), kernel.CB(3).Consume(1)
		for range kernel.Range(rounds) {
			r := rig{dst, kernel, c.slots, kernel.CB(0).Consume(operandTiles), kernel.CB(1).Consume(operandTiles), ones, scaler, kernel.CB(16)}
			for _, e := range cases {
				r.out.ReserveBack(e.tiles)
				e.run(r)
				r.out.PushBack(e.tiles)
			}
		}
	}, c.options...)
	core.StreamOut(core.Split(out.Tiles()), dsl.Streams{16: out})
	return p
}

// operand has a round of numbers from -1 to 1, one of negative numbers of many sizes, and one of any bits at all.
func operand(seed uint64) device.Array {
	random, data := rand.New(rand.NewPCG(seed, 0)), make([]float32, rounds*operandTiles*1024)
	edges := []uint32{0, 1, 0x7f800000, 0x7fc00000, 0x7f7f0000, 0x00800000, 0x3f800000, 0x477fe000, 0x38800000}
	for i := range data {
		switch round := i / (operandTiles * 1024); {
		case round == 0:
			data[i] = random.Float32()*2 - 1
		case round == 1:
			data[i] = -float32(math.Ldexp(random.Float64(), random.IntN(16)-10))
		case random.IntN(8) == 0:
			data[i] = math.Float32frombits(edges[random.IntN(len(edges))] | random.Uint32()&(1<<31))
		default:
			data[i] = math.Float32frombits(random.Uint32())
		}
	}
	return device.NewArray(data, rounds*operandTiles*32, 32)
}

func filled(x float32) device.Array {
	return device.NewArray(slices.Repeat([]float32{x}, 1024), 32, 32)
}

func tilesOf(array device.Array) tiles {
	data := array.Float32s()
	return func(tile, row, col int) float64 { return float64(data[tile*1024+row*32+col]) }
}

// eachResult visits what each case gave in each round.
func eachResult(cases []engineCase, out device.Array, visit func(e engineCase, round int, values []float32)) {
	values := out.Float32s()
	for round := range rounds {
		for _, e := range cases {
			visit(e, round, values[:e.tiles*1024])
			values = values[e.tiles*1024:]
		}
	}
}

func checksums(cases []engineCase, out device.Array) string {
	var text strings.Builder
	sums := map[string]uint32{}
	eachResult(cases, out, func(e engineCase, _ int, values []float32) {
		sums[e.name] = crc32.Update(sums[e.name], crc32.IEEETable, tile.View[byte](values))
	})
	for _, e := range cases {
		fmt.Fprintf(&text, "%08x %s\n", sums[e.name], e.name)
	}
	return text.String()
}

func TestEngine(t *testing.T) {
	inputs := device.Arrays{"a": operand(1), "b": operand(2), "ones": filled(1), "scaler": filled(scale)}
	a, b := tilesOf(inputs["a"]), tilesOf(inputs["b"])
	exact := map[string][]float64{}
	for _, e := range allCases() {
		exact[e.name] = lo.Times(e.tiles*1024, func(i int) float64 { return e.want(a, b, i/1024, i/32%32, i%32) })
	}
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		for _, c := range configs {
			t.Run(c.name, func(t *testing.T) {
				cases, file := c.cases(), filepath.Join("testdata", chip.Facts().Name+"-"+c.name+".txt")
				program, err := c.program(chip, cases).Build()
				require.NoError(t, err)
				t.Run("ttmlir-opt", func(t *testing.T) { testenv.TTMLIROpt(t, program.MLIR()) })
				if *record {
					result, err := metalium.Run(t.Context(), program, inputs)
					require.NoError(t, err)
					require.NoError(t, os.WriteFile(file, []byte(checksums(cases, result.Outputs["out"])), 0o644))
				}
				recorded, err := os.ReadFile(file)
				require.NoError(t, err)
				if *record || c.thorough && os.Getenv("TILEWRIGHT_THOROUGH") == "" {
					t.Setenv("TT_METAL_HOME", "")
				}
				testenv.OnBackEnds(t, program, inputs, true, func(t *testing.T, outputs device.Arrays) {
					eachResult(cases, outputs["out"], func(e engineCase, round int, values []float32) {
						if round == 0 {
							requireNear(t, e.name, exact[e.name], values, c.tolerance*max(e.size, 1))
						}
					})
					require.Equal(t, string(recorded), checksums(cases, outputs["out"]))
				})
			})
		}
	})
}

// requireNear accepts anything where it wants NaN.
func requireNear(t *testing.T, name string, want []float64, got []float32, tolerance float64) {
	t.Helper()
	require.Len(t, got, len(want), name)
	for i, x := range got {
		if near := math.Abs(float64(x)-want[i]) <= tolerance; !near && !math.IsNaN(want[i]) {
			t.Fatalf("%s: element %d is %g, want %g", name, i, x, want[i])
		}
	}
}
