package profile_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/profile"
)

func estimate(t testing.TB, p *dsl.Program) *profile.Report {
	t.Helper()
	built, err := p.Build()
	require.NoError(t, err)
	report, err := profile.Estimate(t.Context(), built)
	require.NoError(t, err)
	return report
}

// reading has each core read so many tiles of a buffer, a batch at a time.
func reading(name string, grid dsl.Rect, tiles, batch int) *dsl.Program {
	p := dsl.NewProgram(name, dsl.Wormhole)
	in := p.Input("in", dsl.BF16, 32*tiles*grid.Count(), 32)
	cores := p.On(grid)
	scratch, batches := cores.Scratch(batch*2048), cores.Split(in.Tiles()/batch)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for b := range kernel.Each(batches) {
			for i := range kernel.Range(batch) {
				noc.ReadTile(in, b.Mul(batch).Add(i), kernel.Addr(scratch).Add(i.Mul(2048)))
			}
			noc.ReadBarrier()
		}
	})
	return p
}

func TestCountsAgreeWithTheSimulator(t *testing.T) {
	built, err := api.MatMul(dsl.Wormhole, 160).Build()
	require.NoError(t, err)
	report, err := profile.Run(t.Context(), built, device.Arrays{"a": testenv.Random(1, 160, 160), "b": testenv.Random(2, 160, 160)})
	require.NoError(t, err)
	counts := func(w profile.Work) device.Stats {
		return device.Stats{DRAMBytesRead: w.DRAMBytesRead, DRAMBytesWritten: w.DRAMBytesWritten, NoCBytes: w.NoCBytes, TileOps: w.TileOps}
	}
	assert.Equal(t, report.Result.Stats, counts(report.Work))
	assert.EqualValues(t, 5*5*5, report.TileOps)
	launch := report.Launches[0]
	for _, core := range launch.Cores {
		assert.Equal(t, report.Result.CoreStats[core.Core], counts(core.Work))
		assert.Equal(t, 3*2*2048, core.L1Bytes)
	}
	assert.Equal(t, report.Busy, lo.SumBy(report.Lines, func(l profile.Line) int64 { return l.Busy }))
	assert.Equal(t, report.Waiting, lo.SumBy(launch.Kernels, func(k profile.Kernel) int64 { return k.Waiting }))
	assert.Equal(t, []string{"matmul_reader"}, launch.CBs[0].Producer)
	assert.Equal(t, []string{"matmul_writer"}, launch.CBs[2].Consumer)
	assert.Equal(t, 1, launch.CBs[2].Peak)

	dataless, err := profile.Estimate(t.Context(), built)
	require.NoError(t, err)
	assert.Equal(t, report.String(), dataless.String())
}

func TestLimits(t *testing.T) {
	oneAtATime, batched := estimate(t, reading("r", dsl.Grid(1, 1), 512, 1)), estimate(t, reading("r", dsl.Grid(1, 1), 512, 128))
	assert.Equal(t, profile.Latency, oneAtATime.Launches[0].Limit.Resource)
	assert.Regexp(t, `its reads to land, at profile_test.go:\d+; only 1 of 64 cores`, oneAtATime.Launches[0].Limit.Why)
	assert.Equal(t, profile.NoC, batched.Launches[0].Limit.Resource)
	assert.InEpsilon(t, 512*2048/32, batched.Cycles, 0.1) // a link carries 32 bytes a cycle

	grid := estimate(t, reading("r", dsl.Grid(8, 6), 512, 16))
	assert.Equal(t, profile.DRAM, grid.Launches[0].Limit.Resource)
	assert.InEpsilon(t, 200.3, float64(grid.DRAMBytesRead)/float64(grid.Time().Nanoseconds()), 0.02) // the published GB/s
}

func TestSemaphoresTakeTime(t *testing.T) {
	relay := func(cores int) int64 {
		p := dsl.NewProgram("relay", dsl.Wormhole)
		row := p.On(dsl.Grid(cores, 1))
		baton := row.NewSemaphore(0)
		row.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			x := kernel.CoreX()
			kernel.If(x.Gt(0), func() { noc.SemaphoreWait(baton, 1) })
			kernel.If(x.Lt(cores-1), func() { noc.SemaphoreInc(noc.Addr(x.Add(1), 0, baton), 1).AtomicBarrier() })
		})
		return estimate(t, p).Cycles
	}
	leg := relay(3) - relay(2)
	assert.Greater(t, leg, int64(100))
	assert.InDelta(t, relay(3)+5*leg, relay(8), 5)
}

func TestPerfetto(t *testing.T) {
	report := estimate(t, api.Add(dsl.Blackhole, 512, 512))
	var out bytes.Buffer
	require.NoError(t, report.WritePerfetto(&out))
	var trace struct {
		TraceEvents []struct {
			Ph, Name string
			Tid      int
			Ts, Dur  float64
		}
	}
	require.NoError(t, json.Unmarshal(out.Bytes(), &trace))
	ends, names := map[int]float64{}, map[string]int{}
	for _, e := range trace.TraceEvents {
		if names[e.Name]++; e.Ph == "X" {
			require.GreaterOrEqual(t, e.Ts+1e-9, ends[e.Tid], "spans of one thread overlap")
			ends[e.Tid] = e.Ts + e.Dur
		}
	}
	assert.Equal(t, 5*chip.Blackhole.Grid().Count(), names["thread_name"])
	assert.Equal(t, 256, names["wait for its reads to land"])
	assert.Equal(t, 2*256, names["add_tiles"]) // on unpack and on math
	assert.InDelta(t, float64(report.Time().Nanoseconds())/1000, lo.Max(lo.Values(ends)), 0.002)
}

func TestPprof(t *testing.T) {
	report := estimate(t, api.Add(dsl.Wormhole, 256, 256))
	var out bytes.Buffer
	require.NoError(t, report.WritePprof(&out))
	p, err := pprof.Parse(&out)
	require.NoError(t, err)
	busy := map[int]int64{}
	for _, s := range p.Sample {
		line := s.Location[0].Line[0]
		assert.True(t, strings.HasSuffix(line.Function.Filename, "kernels.go"))
		busy[int(line.Line)] += s.Value[0]
	}
	assert.Equal(t, lo.Associate(report.Lines, func(l profile.Line) (int, int64) { return l.Line, l.Busy }), busy)
}

func TestBadUse(t *testing.T) {
	_, err := profile.Estimate(t.Context(), nil)
	assert.ErrorContains(t, err, "Build")
	built, err := api.Add(dsl.Wormhole, 32, 32).Build()
	require.NoError(t, err)
	_, err = profile.Run(t.Context(), built, nil)
	assert.ErrorContains(t, err, `"a"`)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = profile.Estimate(cancelled, built)
	assert.ErrorIs(t, err, context.Canceled)

	report := estimate(t, api.Add(dsl.Wormhole, 32, 32))
	_, closed := io.Pipe()
	require.NoError(t, closed.Close())
	for _, write := range []func(io.Writer) error{report.WriteHTML, report.WritePerfetto, report.WritePprof} {
		assert.ErrorIs(t, write(closed), io.ErrClosedPipe)
	}
}

func TestTune(t *testing.T) {
	describe := func(c profile.Choice) *dsl.Program {
		return reading("r", dsl.Grid(c["width"], 1), 1024/c["width"], c["batch"])
	}
	ranked, dropped, err := profile.Tune(t.Context(), profile.Space{"width": {1, 2}, "batch": {1, 16, 1024}}, describe)
	require.NoError(t, err)
	assert.Equal(t, []string{"batch=16 width=2", "batch=16 width=1", "batch=1 width=2", "batch=1 width=1"},
		lo.Map(ranked, func(trial profile.Trial, _ int) string { return trial.Choice.String() }))
	require.Len(t, dropped, 2)
	assert.ErrorContains(t, dropped[0].Err, "l1-budget")

	_, _, err = profile.Tune(t.Context(), profile.Space{"width": {1}, "batch": {1024}}, describe)
	assert.ErrorContains(t, err, "no choice builds")
	_, _, err = profile.Tune(t.Context(), profile.Space{"width": nil}, describe)
	assert.ErrorContains(t, err, `"width"`)
	_, _, err = profile.Tune(t.Context(), profile.Space{"a": lo.Range(1000), "b": lo.Range(1000)}, describe)
	assert.ErrorContains(t, err, "more than")
}
