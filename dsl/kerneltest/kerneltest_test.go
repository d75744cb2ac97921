package kerneltest_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest"
	"github.com/tilewright/tilewright/internal/api"
)

var sum = kerneltest.Elementwise("c", func(x ...float64) float64 { return x[0] + x[1] }, "a", "b")

func TestAdd(t *testing.T) {
	kerneltest.Check(t, api.Add(dsl.Wormhole, 100, 70), sum)
}

func TestAddEverywhere(t *testing.T) {
	kerneltest.Sweep(t, kerneltest.Space{}, func(t *testing.T, at kerneltest.Point) {
		kerneltest.Check(t, api.Add(at.Chip, at.Rows, at.Cols), sum, kerneltest.SimOnly())
	})
}

func TestTooManyPages(t *testing.T) {
	p := dsl.NewProgram("greedy", dsl.Wormhole)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.CB(0).ReserveBack(3)
	})
	kerneltest.Expect(t, p, diag.BadCount, "ReserveBack(3)")

	require.Contains(t, failure(t, func(t testing.TB) { kerneltest.Expect(t, p, diag.Deadlock, "ReserveBack") }), "but got")
	require.Contains(t, failure(t, func(t testing.TB) { kerneltest.Expect(t, p, diag.BadCount, "core.CB(0") }), "but got")
	require.Contains(t, failure(t, func(t testing.TB) { kerneltest.Expect(t, copying(dsl.BF16, 1, 1), diag.Race, "") }), "the program builds")
}

// copying copies a row of tiles, but for those from the given one on, which it takes from the start.
func copying(format dsl.Format, tiles, wrongFrom int) *dsl.Program {
	p := dsl.NewProgram("copy", dsl.Wormhole)
	in, out := p.Input("in", format, 20, 32*tiles), p.Output("out", format, 20, 32*tiles)
	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(format.TileBytes())
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(tiles) {
			noc.ReadTile(in, t.Mod(wrongFrom), kernel.Addr(scratch)).ReadBarrier()
			noc.WriteTile(out, t, kernel.Addr(scratch)).WriteBarrier()
		}
	})
	return p
}

var same = kerneltest.Elementwise("out", func(x ...float64) float64 { return x[0] }, "in")

// recorder is a test that keeps its failure to itself.
type recorder struct {
	testing.TB
	message string
}

func (r *recorder) Fatal(args ...any) { r.Fatalf("%s", fmt.Sprint(args...)) }

func (r *recorder) Fatalf(format string, args ...any) {
	r.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func failure(t *testing.T, test func(testing.TB)) string {
	r := &recorder{TB: t}
	var running sync.WaitGroup
	running.Go(func() { test(r) })
	running.Wait()
	return r.message
}

func checkFailure(t *testing.T, p kerneltest.Builder, reference kerneltest.Reference, options ...kerneltest.Option) string {
	return failure(t, func(t testing.TB) { kerneltest.Check(t, p, reference, append(options, kerneltest.SimOnly())...) })
}

func TestMismatchNamesTilesAndLine(t *testing.T) {
	for _, format := range []dsl.Format{dsl.BF16, dsl.F32, dsl.F16, dsl.Bfp8, dsl.Bfp4, dsl.Int32, dsl.UInt32, dsl.UInt16, dsl.UInt8} {
		require.Empty(t, checkFailure(t, copying(format, 5, 5), same), format)
		message := checkFailure(t, copying(format, 5, 3), same)
		require.Regexp(t, `(?s)in 2 of 5 tiles\n  tile 3: .*written at \S+kerneltest_test.go:\d+, by core \(0,0\)\n  tile 4: `, message)
	}
}

func TestTolerance(t *testing.T) {
	off := func(by float64) kerneltest.Reference {
		return kerneltest.Elementwise("c", func(x ...float64) float64 { return (x[0] + x[1]) * by }, "a", "b")
	}
	add := api.Add(dsl.Wormhole, 40, 40)
	require.Empty(t, checkFailure(t, add, off(1.005)))
	require.Contains(t, checkFailure(t, add, off(1.05)), "packed at")
	require.Empty(t, checkFailure(t, add, off(1.05), kerneltest.Within(kerneltest.Tolerance{Relative: 0.06, Absolute: 0.01})))
	require.Contains(t, checkFailure(t, add, off(math.NaN())), "want NaN")
	require.Contains(t, checkFailure(t, add, off(math.Inf(1))), "Inf")

	nearly := kerneltest.Elementwise("out", func(x ...float64) float64 { return x[0] * 1.001 }, "in")
	require.Contains(t, checkFailure(t, copying(dsl.BF16, 1, 1), nearly), "wrong", "what is only moved must be exact")
}

func TestMisuseIsRefused(t *testing.T) {
	p := copying(dsl.BF16, 1, 1)
	require.Contains(t, checkFailure(t, p, sum), `the program's outputs are ["out"]`)
	require.Contains(t, checkFailure(t, p, same, kerneltest.Range("typo", 0, 1)), "no such input")
	require.Contains(t, checkFailure(t, p, same, kerneltest.Range("in", 1, 0)), "is empty")
	require.Contains(t, checkFailure(t, p, same, kerneltest.Inputs(device.Arrays{"in": device.NewArray([]float32{1}, 1)})), "has shape [1]")
	require.Contains(t, checkFailure(t, p, func(device.Arrays) device.Arrays {
		return device.Arrays{"out": device.NewArray([]float32{1}, 1)}
	}), "but its shape is [20 32]")
}

func TestRangeAndSeedSteerInputs(t *testing.T) {
	outputs := func(options ...kerneltest.Option) []float32 {
		return kerneltest.Check(t, copying(dsl.BF16, 1, 1), same, append(options, kerneltest.SimOnly())...).Outputs["out"].Float32s()
	}
	require.Equal(t, outputs(), outputs())
	require.NotEqual(t, outputs(), outputs(kerneltest.Seed(1)))
	for _, x := range outputs(kerneltest.Range("in", 4, 8)) {
		require.InDelta(t, 6, x, 2)
	}
}

func TestGolden(t *testing.T) {
	t.Chdir(t.TempDir())
	golden := func(format dsl.Format) string {
		return failure(t, func(t testing.TB) { kerneltest.Golden(t, copying(format, 1, 1)) })
	}
	require.NoError(t, flag.Set("kerneltest.update", "false"))
	require.Contains(t, golden(dsl.BF16), "-kerneltest.update to write it")
	require.NoError(t, flag.Set("kerneltest.update", "true"))
	require.Empty(t, golden(dsl.BF16))
	require.NoError(t, flag.Set("kerneltest.update", "false"))
	require.Empty(t, golden(dsl.BF16))
	require.Regexp(t, `\n\+.*4096`, golden(dsl.F32))

	written, err := os.ReadFile("testdata/TestGolden.golden")
	require.NoError(t, err)
	require.Contains(t, string(written), "-- copy_reader.cpp --")
	require.NotContains(t, string(written), "kerneltest_test.go")
}
