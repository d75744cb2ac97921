package main

import (
	"path/filepath"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/transformer/gpt2"
	"github.com/tilewright/tilewright/internal/testenv"
)

func TestOutput(t *testing.T) { testenv.PrintsAsREADME(t, main) }

var tiny = gpt2.Size{Tokens: 40, Width: 48, Heads: 3}

// agrees compares some tokens with what PyTorch 2.10 gave in float64 for the same inputs.
// Values pass 4, where a step of bf16 is 1/32, and several layers round to it.
func agrees(name string, size gpt2.Size) func(*testing.T, device.Arrays) {
	return func(t *testing.T, outputs device.Arrays) {
		want, err := arrayfile.Load("testdata/pytorch.safetensors")
		require.NoError(t, err)
		rows := lo.Chunk(outputs["y"].Float32s(), size.Width)
		got := lo.FlatMap(want[name+".tokens"].Int64s(), func(token int64, _ int) []float32 { return rows[token] })
		require.InDeltaSlice(t, want[name+".y"].Float32s(), got, 1.0/32)
	}
}

func TestAgreesWithPyTorch(t *testing.T) {
	program, err := gpt2.Block(dsl.Wormhole, gpt2.Small).Build()
	require.NoError(t, err)
	inputs := gpt2.Random(gpt2.Small)
	result, err := sim.Run(t.Context(), program, inputs)
	require.NoError(t, err)
	agrees("small", gpt2.Small)(t, result.Outputs)

	t.Run("at full size", func(t *testing.T) {
		testenv.Thorough(t)
		testenv.OnBackEnds(t, program, inputs, true, agrees("small", gpt2.Small))
	})
	t.Run("at a size that fills no tile", func(t *testing.T) {
		program, err := gpt2.Block(dsl.Blackhole.WithGrid(3, 2), tiny).Build()
		require.NoError(t, err)
		testenv.OnBackEnds(t, program, gpt2.Random(tiny), true, agrees("tiny", tiny))
	})
}

func TestLoadsACheckpoint(t *testing.T) {
	weights, path := lo.OmitByKeys(gpt2.Random(tiny), []string{"x"}), filepath.Join(t.TempDir(), "model.safetensors")
	require.NoError(t, arrayfile.Save(path, lo.MapKeys(weights, func(_ device.Array, name string) string { return "transformer.h.3." + name })))
	loaded, err := gpt2.Load(path, tiny, 3)
	require.NoError(t, err)
	require.Len(t, loaded, len(weights))
	for name, want := range weights {
		testenv.SameBits(t, name, want, loaded[name])
	}
	_, err = gpt2.Load(path, tiny, 0)
	require.ErrorContains(t, err, "has no h.0.attn.c_attn.bias")
}
