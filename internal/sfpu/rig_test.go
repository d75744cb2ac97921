package sfpu_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

const tileSize = chip.TileElements

// trial is some ops on DST, tried on some tiles. Tiles are row-major here.
type trial struct {
	name    string
	inputs  [][]float64 // for slots 0, 1 and so on, a tile at a time
	results []int       // the slots that are packed
	ops     func(kernel kernel, dst *dsl.DST)
	check   func(t *testing.T, results [][]float64)
	inexact bool // the device need not give the simulator's bits
}

// kernel has operands whose values the C++ compiler cannot know.
type kernel struct {
	*dsl.Kernel
	zero  dsl.Int
	three dsl.Float
}

func (c trial) tiles() int { return len(c.inputs[0]) / tileSize }

// rig is one core that runs trials, one after another. Many share a program, for a launch on ttsim is slow.
type rig struct {
	in, out numbers
	trials  []trial
}

func (r rig) declare(p *dsl.Program, id int, inputs device.Arrays, zero dsl.IntParam, three dsl.FloatParam) {
	var data []float64
	outTiles := 0
	for _, c := range r.trials {
		for i := range c.tiles() {
			for _, input := range c.inputs {
				data = append(data, input[i*tileSize:][:tileSize]...)
			}
			outTiles += len(c.results)
		}
	}
	name := fmt.Sprint("in", id)
	inputs[name] = device.NewArray(data, len(data)/32, 32)
	if r.in.format.IsInteger() {
		inputs[name] = device.NewArray(lo.Map(data, func(x float64, _ int) int64 { return int64(x) }), len(data)/32, 32)
	}
	in, out := p.Input(name, r.in.format, len(data)/32, 32), p.Output(fmt.Sprint("out", id), r.out.format, 32*outTiles, 32)

	core := p.On(dsl.Core(id%8, id/8))
	core.CB(0, r.in.format, 1)
	core.CB(16, r.out.format, 1)
	core.StreamIn(core.Split(in.Tiles()), dsl.Streams{0: in})
	core.StreamOut(core.Split(out.Tiles()), dsl.Streams{16: out})
	core.Compute(func(k *dsl.Kernel, dst *dsl.DST) { r.compute(kernel{k, k.Param(zero), k.Float(three)}, dst) }, dsl.FullSync())
}

func (r rig) compute(kernel kernel, dst *dsl.DST) {
	for _, c := range r.trials {
		for range kernel.Range(c.tiles()) {
			dst.Acquire()
			for slot := range kernel.Range(len(c.inputs)) {
				dst.CopyTile(kernel.CB(0).Consume(1), 0, slot)
			}
			c.ops(kernel, dst)
			dst.Commit().Wait()
			for _, slot := range c.results {
				kernel.Scope(func() { dst.Pack(slot, kernel.CB(16).Produce(1)) })
			}
			dst.Release()
		}
	}
}

// results sorts a rig's output by trial, and then by packed slot.
func (r rig) results(output device.Array) [][][]float64 {
	data := lo.Map(output.Float32s(), func(x float32, _ int) float64 { return float64(x) })
	if output.IsInteger() {
		data = lo.Map(output.Int64s(), func(x int64, _ int) float64 { return float64(x) })
	}
	return lo.Map(r.trials, func(c trial, _ int) [][]float64 {
		results := make([][]float64, len(c.results))
		for i := range c.tiles() * len(results) {
			results[i%len(results)], data = append(results[i%len(results)], data[:tileSize]...), data[tileSize:]
		}
		return results
	})
}

// runRigs checks each trial on both back ends of both chips, and that the device gives the simulator's bits.
func runRigs(t *testing.T, rigs ...rig) {
	testenv.OnChips(t, func(t *testing.T, target chip.Chip) {
		p, inputs := dsl.NewProgram("trials", target), device.Arrays{}
		zero, three := p.IntParam("zero", 0), p.FloatParam("three", 3)
		for id, r := range rigs {
			r.declare(p, id, inputs, zero, three)
		}
		program, err := p.Build()
		require.NoError(t, err)
		t.Run("ttmlir-opt", func(t *testing.T) { testenv.TTMLIROpt(t, program.MLIR(), "--convert-ttkernel-to-emitc") })

		simulated := map[int][][][]float64{}
		testenv.OnBackEnds(t, program, inputs, false, func(t *testing.T, outputs device.Arrays) {
			for id, r := range rigs {
				results := r.results(outputs[fmt.Sprint("out", id)])
				if simulated[id] == nil {
					simulated[id] = results
				}
				for i, c := range r.trials {
					t.Run(fmt.Sprint(r.in.format, "/", c.name), func(t *testing.T) {
						c.compare(t, simulated[id][i], results[i])
						c.check(t, results[i])
					})
				}
			}
		})
	})
}

func (c trial) compare(t *testing.T, simulated, results [][]float64) {
	for n, result := range results {
		for i, got := range result {
			want := simulated[n][i]
			near := c.inexact && (math.Abs(got-want) <= 1e-6+math.Abs(want)/128 || math.IsNaN(want))
			if math.Float64bits(got) != math.Float64bits(want) && !near {
				t.Fatalf("result %d of %v at %d is %g (%#x), but simulated %g (%#x)", n, c.argumentsAt(i), i, got, math.Float64bits(got), want, math.Float64bits(want))
			}
		}
	}
}

func (c trial) argumentsAt(i int) []float64 {
	return lo.Map(c.inputs, func(input []float64, _ int) float64 { return input[i] })
}
