package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/classifier/digits"
	"github.com/tilewright/tilewright/internal/testenv"
)

func TestOutput(t *testing.T) { testenv.PrintsAsREADME(t, main) }

// The vectors are what PyTorch 2.10 gave in float64 for the same images and weights.
func TestAgreesWithPyTorch(t *testing.T) {
	const batch = 8
	want, err := arrayfile.Load("testdata/pytorch.safetensors")
	require.NoError(t, err)
	inputs, err := digits.Weights()
	require.NoError(t, err)
	inputs["images"], _ = digits.Draw(2, batch)
	program, err := digits.Network(dsl.Wormhole, batch).Build()
	require.NoError(t, err)

	testenv.OnBackEnds(t, program, inputs, true, func(t *testing.T, outputs device.Arrays) {
		require.Equal(t, want["digits"].Int64s(), outputs["digits"].Int64s())
		// Scores reach 8, where a step of bf16 is 1/32, and an error in a score is a relative one in its probability.
		require.InEpsilonSlice(t, want["probabilities"].Float32s(), outputs["probabilities"].Float32s(), 1.0/16)
	})
}
