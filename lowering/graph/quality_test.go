package graph_test

import (
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/classifier/digits"
	"github.com/tilewright/tilewright/examples/transformer/gpt2"
	"github.com/tilewright/tilewright/internal/graphtest"
	"github.com/tilewright/tilewright/internal/testenv"
)

// quality is what the simulator's counters say of a program.
type quality struct {
	launches int
	traffic  float64 // DRAM bytes, over those of each input and output tile once
	balance  float64 // the mean tile ops of the grid's cores, over the busiest one's
}

// measure runs a graph on zeros, at the fidelity that is quickest to simulate. Neither changes what is counted.
func measure(t *testing.T, g *dsl.Graph) quality {
	t.Helper()
	g.SetFidelity(dsl.LoFi)
	program, err := g.Build()
	require.NoError(t, err)
	plan, zeros, least := program.Code().Plan, device.Arrays{}, 0
	for _, buffer := range plan.Buffers {
		if buffer.Role == launch.Input {
			zeros[buffer.Name] = device.NewArray(make([]float32, buffer.Elements()), buffer.Shape...)
		}
		if buffer.Role == launch.Input || buffer.Role == launch.Output {
			least += buffer.Size()
		}
	}
	result, err := sim.Run(t.Context(), program, zeros)
	require.NoError(t, err)
	busiest := lo.Max(lo.Map(lo.Values(result.CoreStats), func(s device.Stats, _ int) int64 { return s.TileOps }))
	q := quality{
		launches: len(plan.Launches),
		traffic:  float64(result.Stats.DRAMBytesRead+result.Stats.DRAMBytesWritten) / float64(least),
		balance:  float64(result.Stats.TileOps) / float64(plan.Chip.Grid().Count()) / float64(busiest),
	}
	require.Greater(t, q.traffic, 0.25)
	t.Logf("%d launches, %.2f times the least traffic, balance %.2f", q.launches, q.traffic, q.balance)
	return q
}

// inputs declares bf16 inputs.
type inputs func(shape ...int) tensor

func graphOf(chip dsl.Chip, body func(in inputs) tensor) *dsl.Graph {
	g, count := dsl.NewGraph("graph", chip), 0
	g.Output("out", body(func(shape ...int) tensor {
		count++
		return g.Input(string(rune('a'+count)), bf16, shape...)
	}))
	return g
}

func layer(m, k, n int) func(inputs) tensor {
	return func(in inputs) tensor { return in(m, k).MatMul(in(k, n)).Add(in(n)).GELU() }
}

// workloads are those in the manual's table, and some of awkward shapes.
var workloads = []struct {
	name     string
	launches int
	balance  float64 // at least, on Wormhole
	large    bool
	body     func(inputs) tensor
}{
	{"chain", 1, 1, false, func(in inputs) tensor { return in(1024, 1024).Mul(in(1024, 1024)).Add(in(1024, 1024)).Tanh().Exp() }},
	{"chain with row and column", 1, 1, false, func(in inputs) tensor { return in(1024, 1024).Mul(in(1024, 1).Sigmoid()).Add(in(1024)).ReLU() }},
	{"chain with a batch", 1, 0, false, func(in inputs) tensor { return in(8, 100, 200).Add(in(100, 200)).Mul(0.5) }},
	{"small chain", 1, 0, false, func(in inputs) tensor { return in(100, 250).Sub(in(100, 1)).Exp() }},
	{"softmax", 1, 1, false, func(in inputs) tensor { return in(2048, 1024).Mul(0.125).Softmax(-1) }},
	{"softmax down", 1, 0, false, func(in inputs) tensor { return in(300, 1000).Softmax(0) }},
	{"narrow softmax", 1, 0, false, func(in inputs) tensor { return in(1000, 10).Softmax(-1) }},
	{"softmax of a vocabulary", 1, 0.2, true, func(in inputs) tensor { return in(32, 50257).Softmax(-1) }},
	{"layer norm", 1, 1, false, func(in inputs) tensor { return in(2048, 768).Add(in(2048, 768)).LayerNorm(1e-5, in(768), in(768)) }},
	{"short layer norm", 1, 0.3, false, func(in inputs) tensor { return in(128, 768).LayerNorm(1e-5, in(768), in(768)) }},
	{"RMS norm", 1, 1, false, func(in inputs) tensor { return in(2048, 1000).RMSNorm(1e-5, in(1000)) }},
	{"layer 100", 1, 0, false, layer(100, 100, 100)},
	{"layer 512", 1, 1, false, layer(512, 512, 512)},
	{"layer 1000", 1, 1, true, layer(1000, 1000, 1000)},
	{"layer 1500", 1, 0.9, true, layer(1500, 1500, 1500)},
	{"layer 2048", 1, 1, true, layer(2048, 2048, 2048)},
	{"tall layer", 1, 0, false, layer(2048, 70, 300)},
	{"deep layer", 1, 0, true, layer(32, 2048, 2048)},
	{"batched product", 1, 0, false, func(in inputs) tensor { return in(12, 128, 64).MatMul(in(12, 128, 64).Transpose(-1, -2)).Mul(0.125) }},
	{"convolution", 4, 0.75, true, func(in inputs) tensor {
		return in(1, 56, 56, 64).Conv2D(in(64, 64, 3, 3), dsl.Padding(1), dsl.Bias(in(64))).ReLU()
	}},
	{"first convolution", 4, 0.75, true, func(in inputs) tensor {
		return in(1, 224, 224, 3).Conv2D(in(64, 3, 7, 7), dsl.Stride(2), dsl.Padding(3)).ReLU()
	}},
	{"pointwise convolution", 1, 0, false, func(in inputs) tensor {
		return in(1, 28, 28, 128).Conv2D(in(256, 128, 1, 1)).Add(in(1, 28, 28, 256)).ReLU()
	}},
	{"attention", 3, 0.95, true, func(in inputs) tensor {
		return in(1, 12, 1024, 64).Attention(in(1, 12, 1024, 64), in(1, 12, 1024, 64), dsl.Causal())
	}},
	{"short attention", 3, 0, false, func(in inputs) tensor {
		return in(1, 12, 128, 64).Attention(in(1, 12, 128, 64), in(1, 12, 128, 64), dsl.Causal())
	}},
}

func TestTrafficAndFusion(t *testing.T) {
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) {
			if w.large {
				testenv.Thorough(t)
			}
			testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
				q := measure(t, graphOf(chip, w.body))
				require.Equal(t, w.launches, q.launches)
				require.LessOrEqual(t, q.traffic, 1.25)
				if chip == dsl.Wormhole {
					require.GreaterOrEqual(t, q.balance, w.balance)
				}
			})
		})
	}
}

func TestModels(t *testing.T) {
	block := measure(t, gpt2.Block(dsl.Wormhole, gpt2.Small))
	require.Equal(t, 7, block.launches)
	require.LessOrEqual(t, block.traffic, 1.05)
	require.LessOrEqual(t, measure(t, digits.Network(dsl.Wormhole, 16)).traffic, 1.05)
}

// On a grid of two cores, little is needed to fill L1.
func TestIntermediatesShareL1OrGoToDRAM(t *testing.T) {
	steps := func(side int) *graphtest.Case {
		c := graphtest.NewCase(1, dsl.Wormhole.WithGrid(2, 1))
		x := c.Input(bf16, side, side)
		for range 3 {
			x = x.Tanh().Transpose(0, 1)
		}
		c.Graph.Output("y", x)
		return c
	}
	check(t, steps(550))
	require.InDelta(t, 1, measure(t, steps(400).Graph).traffic, 0.001) // two of its five fit at a time
	require.InDelta(t, 6, measure(t, steps(700).Graph).traffic, 0.001) // none does
}

func TestAProductOfManyPatches(t *testing.T) {
	c := graphtest.NewCase(1, dsl.Blackhole.WithGrid(2, 2))
	c.Graph.Output("y", c.Input(bf16, 1000, 8).Linear(c.Input(bf16, 8, 900), c.Input(bf16, 1000, 1)))
	program, _, _ := check(t, c)
	require.Less(t, program.Code().Plan.Launches[len(program.Code().Plan.Launches)-1].CBs[2].Pages, 32*29/4) // a core's sums
}
