package bench

import (
	"fmt"
	"os"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
)

// timeBuild times tracing, lowering and the proof. It reports the time for each unit of work, and the most memory that was live.
func timeBuild(b *testing.B, describe func() *dsl.Program, work int, unit string) (program *device.Program) {
	runtime.GC()
	live, peak := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(0)
	ticker, done := time.NewTicker(5*time.Millisecond), make(chan struct{})
	defer ticker.Stop()
	go func() {
		for {
			select {
			case <-ticker.C:
				metrics.Read(live)
				peak = max(peak, live[0].Value.Uint64())
			case done <- struct{}{}:
				return
			}
		}
	}()
	for b.Loop() {
		var err error
		program, err = describe().Build()
		require.NoError(b, err)
	}
	<-done
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*work), "ns/"+unit)
	b.ReportMetric(float64(peak)/(1<<20), "live-MiB")
	return program
}

func BenchmarkProveMatMul(b *testing.B) {
	for _, side := range []int{1024, 2048, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			timeBuild(b, func() *dsl.Program { return api.MatMul(dsl.Wormhole, side) }, side/32*side/32*side/32, "product")
		})
	}
}

// Metalium caches kernels by their text, so each run of this benchmark gives them a name of its own.
func BenchmarkProveBesideMetaliumCompile(b *testing.B) {
	describe := func() *dsl.Program { return api.MatMul(dsl.Wormhole, 1024) }
	program := timeBuild(b, describe, 32*32*32, "product")
	if os.Getenv("TT_METAL_HOME") == "" {
		return
	}
	timings, err := metalium.Compile(b.Context(), renamed(b, program))
	require.NoError(b, err)
	reportRatio(b, timings.Compile)
}

// allToAll has every core signal every core in each round, and then wait for them all.
func allToAll(rounds int) *dsl.Program {
	p, grid := dsl.NewProgram("barrier", dsl.Blackhole), dsl.Blackhole.Grid()
	all := p.On(grid)
	arrived, word := all.NewSemaphore(0), all.Scratch(4)
	all.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for round := range kernel.Range(rounds) {
			kernel.Addr(word).Store32(round)
			for peer := range kernel.Range(grid.Count()) {
				noc.SemaphoreInc(noc.Addr(peer.Mod(grid.Width()), peer.Div(grid.Width()), arrived), 1)
			}
			noc.SemaphoreWaitMin(arrived, round.Add(1).Mul(grid.Count()))
		}
		noc.AtomicBarrier()
	})
	return p
}

func BenchmarkProveAllToAll(b *testing.B) {
	for _, rounds := range []int{4, 16, 64} {
		b.Run(fmt.Sprint(rounds, "-rounds"), func(b *testing.B) {
			timeBuild(b, func() *dsl.Program { return allToAll(rounds) }, rounds*130*130, "signal")
		})
	}
}

func BenchmarkRefuseEndlessLoop(b *testing.B) {
	for b.Loop() {
		p := dsl.NewProgram("endless", dsl.Wormhole)
		p.On(dsl.Wormhole.Grid()).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
			i := kernel.Var(0)
			kernel.While(func() dsl.Cond { return i.Get().Ne(9) }, func() { i.Set(i.Get().Add(2)) })
		})
		_, err := p.Build()
		require.ErrorContains(b, err, string(diag.StepBudget))
	}
}

func BenchmarkTinyProgram(b *testing.B) {
	inputs := device.Arrays{"a": testenv.Random(1, 64, 64), "b": testenv.Random(2, 64, 64)}
	for name, chip := range map[string]dsl.Chip{"4-cores": dsl.Wormhole.WithGrid(2, 2), "64-cores": dsl.Wormhole} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				program, err := api.Add(chip, 64, 64).Build()
				require.NoError(b, err)
				_, err = sim.Run(b.Context(), program, inputs)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "programs/s")
		})
	}
}

func renamed(b *testing.B, program *device.Program) *device.Program {
	var saved strings.Builder
	require.NoError(b, program.Save(&saved))
	text := strings.ReplaceAll(saved.String(), "@matmul_", fmt.Sprint("@matmul", time.Now().UnixNano(), "_"))
	program, err := device.Load("matmul.mlir", strings.NewReader(text))
	require.NoError(b, err)
	return program
}
