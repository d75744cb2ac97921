package sim_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
)

func build(t testing.TB, p *dsl.Program, options ...device.BuildOption) *device.Program {
	t.Helper()
	program, err := p.Build(options...)
	require.NoError(t, err)
	return program
}

func run(t testing.TB, program *device.Program, inputs device.Arrays, options ...device.Option) *device.Result {
	t.Helper()
	result, err := sim.Run(t.Context(), program, inputs, options...)
	require.NoError(t, err)
	return result
}

func pair(side int) device.Arrays {
	return device.Arrays{"a": testenv.Random(1, side, side), "b": testenv.Random(2, side, side)}
}

func TestHostileSchedulesAgree(t *testing.T) {
	for _, test := range []struct {
		program *dsl.Program
		inputs  device.Arrays
	}{
		{api.Add(dsl.Wormhole.WithGrid(2, 2), 100, 100), pair(100)},
		{api.Broadcast(dsl.Blackhole, 9), device.Arrays{"in": testenv.Random(1, 32, 32)}},
		{api.Reverse(dsl.Wormhole, 9), device.Arrays{"in": testenv.Random(1, 9*32, 32)}},
	} {
		program := build(t, test.program)
		want := run(t, program, test.inputs)
		for seed := range uint64(20) {
			require.Equal(t, want, run(t, program, test.inputs, device.HostileSchedule(seed), device.Poison()))
		}
	}
}

func TestWritersAndProgress(t *testing.T) {
	var done, total int64
	result := run(t, build(t, api.Add(dsl.Wormhole.WithGrid(2, 1), 64, 64)), pair(64), device.TrackWriters(), device.Progress(func(d, of int64) {
		require.GreaterOrEqual(t, d, done)
		require.Contains(t, []int64{0, of}, total)
		done, total = d, of
	}))
	require.Positive(t, done)
	require.Equal(t, total, done)

	last := result.Writers["c"][3]
	require.Equal(t, dsl.Core(1, 0).First, last.Core)
	require.Contains(t, last.Pos.Place().File, "kernels.go")
	require.Less(t, last.Packed.Place().Line, last.Pos.Place().Line)
	require.Positive(t, last.Packed.Place().Line)
}
