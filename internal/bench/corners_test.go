package bench

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest"
	"github.com/tilewright/tilewright/examples/gallery"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/profile"
)

// A feature's work grows as a power of its side.
var features = []struct {
	name     string
	usual    int
	power    float64
	describe func(chip dsl.Chip, side int) kerneltest.Builder
}{
	{"add", 700, 2, func(chip dsl.Chip, n int) kerneltest.Builder { return gallery.AddMultiCore(chip, n, n) }},
	{"expression", 700, 2, func(chip dsl.Chip, n int) kerneltest.Builder { return gallery.Softplus(chip, n, n) }},
	{"softmax", 700, 1, func(chip dsl.Chip, n int) kerneltest.Builder { return gallery.Softmax(chip, n, 700) }},
	{"multicast-matmul", 400, 3, func(chip dsl.Chip, n int) kerneltest.Builder {
		side := (n + 255) / 256
		return gallery.MatmulMulticast(chip, gallery.Shape{M: n, K: n, N: n}, gallery.Blocks{Rows: side, Inner: 2, Cols: side})
	}},
	{"graph-linear", 400, 3, graph(func(g *dsl.Graph, n int) dsl.Tensor {
		return g.Input("x", dsl.BF16, n, n).MatMul(g.Input("w", dsl.BF16, n, n)).Add(g.Input("b", dsl.BF16, n)).GELU()
	})},
	{"graph-norm", 700, 2, graph(func(g *dsl.Graph, n int) dsl.Tensor {
		x := g.Input("x", dsl.F32, n, n)
		return x.Sub(x.Mean(0)).Softmax(-1)
	})},
	{"graph-convolution", 60, 2, graph(func(g *dsl.Graph, n int) dsl.Tensor {
		return g.Input("x", dsl.BF16, 1, n, n, 24).Conv2D(g.Input("w", dsl.BF16, 40, 24, 3, 3), dsl.Padding(1)).ReLU().MaxPool2D(2, dsl.Stride(2))
	})},
	{"graph-attention", 300, 2, graph(func(g *dsl.Graph, n int) dsl.Tensor {
		in := func(name string) dsl.Tensor { return g.Input(name, dsl.BF16, 1, 3, n, 64) }
		return in("q").Attention(in("k"), in("v"), dsl.Causal())
	})},
}

func graph(body func(g *dsl.Graph, side int) dsl.Tensor) func(dsl.Chip, int) kerneltest.Builder {
	return func(chip dsl.Chip, side int) kerneltest.Builder {
		g := dsl.NewGraph("graph", chip)
		g.Output("out", body(g, side))
		return g
	}
}

// BenchmarkCorners times features through each way that users reach them, at a tiny size, a usual one, and ten times that.
func BenchmarkCorners(b *testing.B) {
	command := filepath.Join(b.TempDir(), "tilewright")
	output, err := exec.CommandContext(b.Context(), "go", "build", "-o", command, "../../cmd/tilewright").CombinedOutput()
	require.NoError(b, err, string(output))
	for _, feature := range features {
		for _, chip := range []dsl.Chip{dsl.Wormhole, dsl.Blackhole} {
			for _, side := range []int{13, feature.usual, int(float64(feature.usual) * math.Pow(10, 1/feature.power))} {
				b.Run(fmt.Sprint(feature.name, "/", chip, "/", side), func(b *testing.B) {
					eachWay(b, command, func() kerneltest.Builder { return feature.describe(chip, side) })
				})
			}
		}
	}
}

func eachWay(b *testing.B, command string, describe func() kerneltest.Builder) {
	program, err := describe().Build()
	require.NoError(b, err)
	inputs := device.Arrays{}
	for _, buffer := range program.Code().Plan.Buffers {
		if buffer.Role == launch.Input {
			inputs[buffer.Name] = testenv.Random(uint64(len(inputs)), buffer.Shape...)
		}
	}
	result, err := sim.Run(b.Context(), program, inputs)
	require.NoError(b, err)

	var saved bytes.Buffer
	require.NoError(b, program.Save(&saved))
	dir := b.TempDir()
	require.NoError(b, os.WriteFile(filepath.Join(dir, "program.mlir"), saved.Bytes(), 0o644))
	require.NoError(b, arrayfile.Save(filepath.Join(dir, "in.safetensors"), inputs))

	way := func(name string, once func(b *testing.B) error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, once(b))
			}
		})
	}
	way("build", func(*testing.B) error { _, err := describe().Build(); return err })
	way("run", func(b *testing.B) error { _, err := sim.Run(b.Context(), program, inputs); return err })
	way("profile", func(b *testing.B) error { _, err := profile.Estimate(b.Context(), program); return err })
	way("command", func(b *testing.B) error {
		run := exec.CommandContext(b.Context(), command, "run", "program.mlir", "-i", "in.safetensors", "-o", "out.safetensors")
		run.Dir = dir
		return run.Run()
	})
	way("kerneltest", func(b *testing.B) error {
		kerneltest.Check(b, describe(), func(device.Arrays) device.Arrays { return result.Outputs }, kerneltest.Inputs(inputs), kerneltest.SimOnly())
		return nil
	})
}
