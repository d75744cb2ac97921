package api

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// check builds a program, has tt-mlir read it, and runs it on both back ends.
func check(t *testing.T, p *dsl.Program, inputs device.Arrays, output string, want []float32, tolerance float64) {
	t.Helper()
	program, err := p.Build()
	require.NoError(t, err)
	t.Run("ttmlir-opt", func(t *testing.T) {
		traced, err := p.MLIR()
		require.NoError(t, err)
		testenv.TTMLIROpt(t, traced)
		testenv.TTMLIROpt(t, program.MLIR(), "--convert-ttkernel-to-emitc")
	})
	testenv.OnBackEnds(t, program, inputs, true, func(t *testing.T, outputs device.Arrays) {
		require.InDeltaSlice(t, want, outputs[output].Float32s(), tolerance)
	})
}

func TestAdd(t *testing.T) {
	const rows, cols = 300, 250
	a, b := testenv.Random(1, rows, cols), testenv.Random(2, rows, cols)
	want := slices.Clone(a.Float32s())
	for i, x := range b.Float32s() {
		want[i] += x
	}
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		check(t, Add(chip, rows, cols), device.Arrays{"a": a, "b": b}, "c", want, 1.0/128)
	})

	sum, err := Sum(t.Context(), a.Float32s(), b.Float32s(), rows, cols, false)
	require.NoError(t, err)
	require.InDeltaSlice(t, want, sum, 1.0/128)
}

func TestMatMul(t *testing.T) {
	const side = 70
	a, b := testenv.Random(1, side, side), testenv.Random(2, side, side)
	want := make([]float32, side*side)
	for i := range want {
		for k := range side {
			want[i] += a.Float32s()[i/side*side+k] * b.Float32s()[k*side+i%side]
		}
	}
	inputs := device.Arrays{"a": a, "b": b}
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		t.Run("default", func(t *testing.T) { check(t, MatMul(chip, side), inputs, "c", want, 0.3) })
		t.Run("fp32", func(t *testing.T) { check(t, MatMul(chip, side, dsl.FP32Accumulate()), inputs, "c", want, 0.05) })
	})
}

func TestBroadcast(t *testing.T) {
	in := testenv.Random(1, 32, 32)
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		receivers := chip.Grid().Width() - 1 // on Blackhole, across the gap in its columns
		check(t, Broadcast(chip, receivers), device.Arrays{"in": in}, "out", slices.Repeat(in.Float32s(), receivers), 0)
	})
}

func TestReverse(t *testing.T) {
	const tiles = 27
	in := testenv.Random(1, 32*tiles, 32)
	want := slices.Collect(slices.Chunk(in.Float32s(), 32*32))
	slices.Reverse(want)
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		check(t, Reverse(chip, tiles), device.Arrays{"in": in}, "out", slices.Concat(want...), 0)
	})
}
