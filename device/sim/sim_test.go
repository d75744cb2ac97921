package sim_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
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

func TestResultDoesNotDependOnTheHost(t *testing.T) {
	program, inputs := build(t, api.MatMul(dsl.Wormhole, 200)), pair(200)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := run(t, program, inputs)
	runtime.GOMAXPROCS(7)
	require.Equal(t, want, run(t, program, inputs))
}

func TestEndlessRunHonoursItsContext(t *testing.T) {
	p := dsl.NewProgram("endless", dsl.Wormhole)
	p.On(dsl.Wormhole.Grid()).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.While(func() dsl.Cond { return kernel.CoreX().Ge(0) }, func() {})
	})
	program := build(t, p, device.SkipProof())
	for _, schedule := range []device.Option{nil, device.HostileSchedule(1)} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := sim.Run(ctx, program, nil, schedule, device.Progress(func(int64, int64) { cancel() }))
		require.ErrorIs(t, err, context.Canceled)
		_, err = sim.Run(t.Context(), program, nil, schedule, device.Timeout(time.Millisecond))
		require.ErrorIs(t, err, context.DeadlineExceeded)
	}
}

func TestDeadlockListsEachBlockedThread(t *testing.T) {
	p := dsl.NewProgram("stuck", dsl.Wormhole)
	cores := p.On(dsl.Grid(2, 2))
	cores.CB(0, dsl.BF16, 1)
	never := cores.NewSemaphore(0)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWait(never, 1)
		kernel.CB(0).Produce(1)
	})
	cores.Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) { kernel.CB(0).Consume(1) })
	_, err := sim.Run(t.Context(), build(t, p, device.SkipProof()), nil, device.Unchecked())

	fault, ok := errors.AsType[*diag.Diagnostic](err)
	require.True(t, ok)
	require.Equal(t, diag.Deadlock, fault.Rule)
	require.Len(t, fault.Cores, 4)
	require.Regexp(t, `\| noc.SemaphoreWait\(never, 1\)(?s).*sim_test.go:\d+: so the writer of cores \(0,0\)-\(1,1\) waits here, for 1 page of CB 0`, err.Error())
}

// copyTwice copies a tile by way of an intermediate into an output that has room for all of it.
func copyTwice(partial bool) *dsl.Program {
	p := dsl.NewProgram("copy", dsl.Wormhole)
	in, between, out := p.Input("in", dsl.BF16, 1, 1), p.Intermediate("between", dsl.BF16, 1, 1), p.Output("out", dsl.BF16, 32, 32)
	for _, step := range [][2]dsl.Buffer{{in, between}, {between, out}} {
		core := p.On(dsl.Core(0, 0))
		core.CB(0, dsl.BF16, 1)
		core.Partial(0)
		core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			page := kernel.CB(0).ReserveBack(1).WritePtr()
			noc.Read(noc.PageAddr(step[0], 0), page, lo.Ternary(partial, 1024, 2048)).ReadBarrier().WriteTile(step[1], 0, page).WriteBarrier()
		})
		p.NextLaunch("next")
	}
	return p
}

func TestPoison(t *testing.T) {
	inputs := device.Arrays{"in": device.NewArray([]float32{3}, 1, 1)}
	for _, test := range []struct {
		partial  bool
		option   device.Option
		poisoned int
	}{{false, device.Poison(), 0}, {true, nil, 0}, {true, device.Poison(), 512}, {false, device.PoisonPadding(), 1023}} {
		out := run(t, build(t, copyTwice(test.partial)), inputs, test.option).Outputs["out"].Float32s()
		require.Equal(t, float32(3), out[0])
		require.Equal(t, test.poisoned, lo.CountBy(out, func(x float32) bool { return x > 1e38 }))
	}
}

func TestZeroPaddingOfAMatMulIsNoLeak(t *testing.T) {
	run(t, build(t, api.MatMul(dsl.Wormhole, 40)), pair(40), device.CheckPadding())
}

func TestOnlyTouchedMemoryIsAllocated(t *testing.T) {
	p := dsl.NewProgram("idle", dsl.Wormhole)
	p.On(dsl.Wormhole.Grid()).CB(0, dsl.BF16, 512)
	program := build(t, p)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run(t, program, nil)
	runtime.ReadMemStats(&after)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(4<<20), "of 64 MiB declared")
}
