package graphtest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/dsl"
)

// The vectors are random inputs, and what PyTorch 2.10 gave for them in float64.
// They also check the shape rules, which the evaluator shares with the compiler.
func TestEvaluatorAgreesWithPyTorch(t *testing.T) {
	vectors, err := arrayfile.Load("testdata/pytorch.safetensors")
	require.NoError(t, err)
	g := dsl.NewGraph("ops", dsl.Wormhole)
	in := func(name string) dsl.Tensor { return g.Input(name, dsl.F32, vectors[name].Shape()...) }
	x, q, k, v, weight := in("images"), in("q"), in("k"), in("v"), in("weight")
	for name, out := range map[string]dsl.Tensor{
		"conv":    x.Conv2D(in("filters"), dsl.Bias(in("bias")), dsl.Padding(0, 1, 2, 0), dsl.Stride(2, 1), dsl.Dilation(1, 2), dsl.Groups(2)),
		"max":     x.MaxPool2D(3, dsl.Stride(2), dsl.Padding(1), dsl.CeilMode()),
		"dilated": x.MaxPool2D(0, dsl.Window(2, 3), dsl.Stride(1), dsl.Dilation(2)),
		"mean":    x.AvgPool2D(3, dsl.Stride(2), dsl.Padding(1), dsl.CeilMode()),
		"inside":  x.AvgPool2D(0, dsl.Window(2, 3), dsl.Padding(1), dsl.CeilMode(), dsl.ExcludePadding()),
		"causal":  q.Attention(k, v, dsl.Causal()),
		"masked":  q.Attention(k, v, dsl.Mask(in("mask")), dsl.Scale(2)),
		"layer":   q.LayerNorm(0.25, weight, weight),
		"rms":     q.RMSNorm(0.25),
		"softmax": q.Softmax(1),
		"product": k.MatMul(weight, dsl.TransposeA()),
		"moved":   q.Permute(2, 0, 3, 1).SliceStep(0, 1, 5, 2),
		"gelu":    q.GELU(),
		"argmax":  q.ArgMax(2),
	} {
		g.Output(name, out)
	}
	results, err := (&Case{Graph: g, Inputs: vectors}).Want()
	require.NoError(t, err)
	for name, result := range results {
		require.Equal(t, vectors[name].Shape(), []int(result.Shape), name)
		for i, want := range vectors[name].Float32s() {
			require.InDelta(t, want, result.Numbers[i].Value, 1e-6, name)
		}
	}
}

func TestCheckAllowsOnlyRounding(t *testing.T) {
	g := dsl.NewGraph("sum", dsl.Wormhole)
	x := g.Input("x", dsl.BF16, 2)
	g.Output("sum", x.Sum())
	g.Output("max", x.Max())
	want, err := (&Case{Graph: g, Inputs: device.Arrays{"x": device.NewArray([]float32{1, 0x1p-9}, 2)}}).Want()
	require.NoError(t, err)
	check := func(sum, largest float32) error {
		return want.Check(device.Arrays{"sum": device.NewArray([]float32{sum}, 1), "max": device.NewArray([]float32{largest}, 1)})
	}
	require.NoError(t, check(1, 1))
	require.ErrorContains(t, check(1+0x1p-7, 1), "sum[0]")
	require.ErrorContains(t, check(1, 1+0x1p-23), "max[0]")
}
