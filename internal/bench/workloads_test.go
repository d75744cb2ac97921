package bench

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/manifest"
	"github.com/tilewright/tilewright/internal/run"
	"github.com/tilewright/tilewright/internal/testenv"
)

// A workload is a program of ours, and the kernels in testdata that do the same by hand.
type workload struct {
	name            string
	trace           func(rows, cols int) *dsl.Program
	reader, compute string
	define          string
	tolerance       float64 // between the two; with none, they agree bit for bit
}

var (
	addWork = workload{name: "add", reader: "read_pair", compute: "add", trace: func(rows, cols int) *dsl.Program {
		return api.Add(dsl.Wormhole, rows, cols)
	}}
	addExpWork = workload{name: "addexp", reader: "read_pair", compute: "add", define: "APPLY_EXP", tolerance: 0.05, trace: func(rows, cols int) *dsl.Program {
		return pairwise(dsl.BF16, dsl.BF16, rows, cols, func(dst *dsl.DST, x, y dsl.CB) { dst.AddTiles(x, y, 0, 0, 0).Exp(0) })
	}}
	matmulWork = workload{name: "matmul", reader: "read_matmul", compute: "matmul", trace: func(side, _ int) *dsl.Program {
		return api.MatMul(dsl.Wormhole, side)
	}}
)

// pairwise fills slot 0 from each pair of tiles of two inputs, on every core.
func pairwise(in, out dsl.Format, rows, cols int, math func(dst *dsl.DST, x, y dsl.CB)) *dsl.Program {
	p := dsl.NewProgram("pairwise", dsl.Wormhole)
	a, b, c := p.Input("a", in, rows, cols), p.Input("b", in, rows, cols), p.Output("c", out, rows, cols)
	cores := p.On(dsl.Wormhole.Grid())
	cores.CB(0, in, 2)
	cores.CB(1, in, 2)
	cores.CB(16, out, 2)
	tiles := cores.Split(c.Tiles())
	cores.StreamIn(tiles, dsl.Streams{0: a, 1: b})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(tiles) {
			math(dst.Acquire(), kernel.CB(0).Consume(1), kernel.CB(1).Consume(1))
			dst.Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
		}
	})
	cores.StreamOut(tiles, dsl.Streams{16: c})
	return p
}

func randomPair(rows, cols int) device.Arrays {
	return device.Arrays{"a": testenv.Random(1, rows, cols), "b": testenv.Random(2, rows, cols)}
}

// BenchmarkWorkloads times the simulator, from host floats to host floats, beside hand-written kernels on Metalium and ttsim.
func BenchmarkWorkloads(b *testing.B) {
	for _, c := range []struct {
		workload
		rows, cols int
	}{
		{addWork, 2048, 2048}, {addWork, 1000, 3001}, {addExpWork, 2048, 2048}, {addExpWork, 5000, 700}, {matmulWork, 1024, 1024}, {matmulWork, 600, 600},
	} {
		b.Run(fmt.Sprintf("%s-%dx%d", c.name, c.rows, c.cols), func(b *testing.B) {
			program, err := c.trace(c.rows, c.cols).Build()
			require.NoError(b, err)
			inputs := randomPair(c.rows, c.cols)
			var ours *device.Result
			for b.Loop() {
				ours, err = sim.Run(b.Context(), program, inputs)
				require.NoError(b, err)
			}
			if hasTTSim(dsl.Wormhole) {
				timings := c.runByHand(b, program, inputs, ours, "")
				reportRatio(b, timings.Write+timings.Run+timings.Read)
			}
		})
	}
}

// BenchmarkSmallAdd is the wait after an edit: ours to trace, build and run, and Metalium's to compile and run.
func BenchmarkSmallAdd(b *testing.B) {
	const side = 256
	inputs := randomPair(side, side)
	var program *device.Program
	var ours *device.Result
	for b.Loop() {
		var err error
		program, err = addWork.trace(side, side).Build()
		require.NoError(b, err)
		ours, err = sim.Run(b.Context(), program, inputs)
		require.NoError(b, err)
	}
	if hasTTSim(dsl.Wormhole) {
		timings := addWork.runByHand(b, program, inputs, ours, rand.Text())
		reportRatio(b, timings.Compile+timings.Write+timings.Run+timings.Read)
	}
}

// runByHand runs the hand-written kernels on the program's buffers and CBs, and checks that they agree with ours.
// An edit, if given, is a comment that keeps them out of Metalium's cache.
func (w workload) runByHand(b *testing.B, program *device.Program, inputs device.Arrays, ours *device.Result, edit string) device.Timings {
	shape := inputs["a"].Shape()
	theirs, err := metalium.Run(b.Context(), program, inputs, func(s *run.Settings) {
		s.Amend = func(files map[string][]byte) {
			w.substitute(b, files, chip.TilesFor(shape[0]), chip.TilesFor(shape[1]), edit)
		}
	})
	require.NoError(b, err)
	if w.tolerance == 0 {
		testenv.SameBits(b, "c", theirs.Outputs["c"], ours.Outputs["c"])
	} else {
		require.InEpsilonSlice(b, theirs.Outputs["c"].Float32s(), ours.Outputs["c"].Float32s(), w.tolerance)
	}
	return theirs.Timings
}

func (w workload) substitute(b *testing.B, files map[string][]byte, down, across int, edit string) {
	var m manifest.Manifest
	require.NoError(b, json.Unmarshal(files["manifest.json"], &m))
	value := func(n int) manifest.Arg { return manifest.Arg{"value": uint32(n)} }
	for i := range m.Launches[0].Kernels {
		kernel := &m.Launches[0].Kernels[i]
		name := map[string]string{"reader": w.reader, "compute": w.compute, "writer": "write"}[kernel.Thread]
		source, err := os.ReadFile("testdata/" + name + ".cpp")
		require.NoError(b, err)
		if w.define != "" {
			source = fmt.Appendf(nil, "#define %s\n%s", w.define, source)
		}
		files[kernel.Source] = fmt.Appendf(source, "// %s\n", edit)

		kernel.CompileArgs, kernel.CommonArgs, kernel.CoreArgs = []manifest.Arg{value(across)}, nil, nil
		cores, tiles := kernel.Cores.Cores(), down*across
		for n, core := range cores {
			first, end := n*tiles/len(cores), (n+1)*tiles/len(cores)
			kernel.CoreArgs = append(kernel.CoreArgs, manifest.CoreArgs{Core: core, Args: map[string][]manifest.Arg{
				"reader":  {{"buffer": 0}, {"buffer": 1}, value(first), value(end - first)},
				"compute": {value(end - first)},
				"writer":  {{"buffer": 2}, value(first), value(end - first)},
			}[kernel.Thread]})
		}
	}
	var err error
	files["manifest.json"], err = json.Marshal(m)
	require.NoError(b, err)
}
