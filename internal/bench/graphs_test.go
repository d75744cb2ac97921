package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/classifier/digits"
	"github.com/tilewright/tilewright/examples/transformer/gpt2"
	"github.com/tilewright/tilewright/internal/graphtest"
	"github.com/tilewright/tilewright/ir"
)

func graphBesideTTSim(b *testing.B, g *dsl.Graph, inputs device.Arrays) {
	b.Helper()
	program, err := g.Build()
	require.NoError(b, err)
	besideTTSim(b, program, inputs)
}

func BenchmarkClassifier(b *testing.B) {
	const batch = 32
	inputs, err := digits.Weights()
	require.NoError(b, err)
	inputs["images"], _ = digits.Draw(1, batch)
	graphBesideTTSim(b, digits.Network(dsl.Wormhole, batch), inputs)
}

func BenchmarkTransformerBlock(b *testing.B) {
	graphBesideTTSim(b, gpt2.Block(dsl.Wormhole, gpt2.Small), gpt2.Random(gpt2.Small))
}

// BenchmarkBuildTransformerBlock traces, compiles and proves the whole block.
// The vendor's time is what Metalium takes to compile one of its launches, on average.
func BenchmarkBuildTransformerBlock(b *testing.B) {
	var program *device.Program
	for b.Loop() {
		var err error
		program, err = gpt2.Block(dsl.Wormhole, gpt2.Small).Build()
		require.NoError(b, err)
	}
	if hasTTSim(dsl.Wormhole) {
		module := program.Module().Clone()
		for _, op := range module.Body().Ops {
			if op.Def == fn.Func { // a new name, so that Metalium's cache does not have it
				op.Attrs.Set("sym_name", ir.String(fmt.Sprint(fn.Name(op), time.Now().UnixNano())))
			}
		}
		fresh, err := device.Build(module)
		require.NoError(b, err)
		timings, err := metalium.Compile(b.Context(), fresh)
		require.NoError(b, err)
		reportRatio(b, timings.Compile/time.Duration(len(program.Code().Plan.Launches)))
	}
}

func BenchmarkGraphOps(b *testing.B) {
	type inputs func(shape ...int) dsl.Tensor
	for _, op := range []struct {
		name string
		body func(inputs) dsl.Tensor
	}{
		{"chain", func(in inputs) dsl.Tensor { return in(1024, 1024).Mul(in(1024, 1)).Add(in(1024)).Tanh() }},
		{"softmax", func(in inputs) dsl.Tensor { return in(2048, 500).Softmax(-1) }},
		{"layer-norm", func(in inputs) dsl.Tensor { return in(2048, 768).LayerNorm(1e-5, in(768), in(768)) }},
		{"linear", func(in inputs) dsl.Tensor { return in(512, 512).Linear(in(512, 512), in(512)).GELU() }},
		{"attention", func(in inputs) dsl.Tensor {
			return in(1, 8, 256, 64).Attention(in(1, 8, 256, 64), in(1, 8, 256, 64), dsl.Causal())
		}},
		{"convolution", func(in inputs) dsl.Tensor { return in(1, 56, 56, 64).Conv2D(in(64, 64, 3, 3), dsl.Padding(1)).ReLU() }},
		{"pooling", func(in inputs) dsl.Tensor { return in(1, 112, 112, 64).MaxPool2D(3, dsl.Stride(2), dsl.Padding(1)) }},
		{"unaligned-slice", func(in inputs) dsl.Tensor { return in(512, 512).Slice(1, 1, 500) }},
	} {
		c := graphtest.NewCase(1, dsl.Wormhole)
		c.Graph.Output("out", op.body(func(shape ...int) dsl.Tensor { return c.Input(dsl.BF16, shape...) }))
		b.Run(op.name+"/run", func(b *testing.B) { graphBesideTTSim(b, c.Graph, c.Inputs) })
		b.Run(op.name+"/build", func(b *testing.B) {
			for b.Loop() {
				_, err := c.Graph.Build()
				require.NoError(b, err)
			}
		})
	}
}
