package graph_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/graphtest"
	"github.com/tilewright/tilewright/internal/testenv"
)

type (
	tensor  = dsl.Tensor
	tensors = []dsl.Tensor
)

const bf16, f32 = dsl.BF16, dsl.F32

// check builds a case and runs it with all unwritten memory poisoned.
func check(t *testing.T, c *graphtest.Case) (*device.Program, *device.Result, graphtest.Results) {
	t.Helper()
	want, err := c.Want()
	require.NoError(t, err)
	text, _ := c.Graph.MLIR()
	text = text[len(text)-min(len(text), 2500):]
	program, err := c.Graph.Build()
	require.NoError(t, err, text)
	require.Empty(t, program.Warnings(), text)
	result, err := sim.Run(t.Context(), program, c.Inputs, device.Poison())
	require.NoError(t, err, text)
	require.NoError(t, want.Check(result.Outputs), text)
	return program, result, want
}

type example func(c *graphtest.Case) tensors

func (e example) on(chip dsl.Chip) *graphtest.Case {
	c := graphtest.NewCase(1, chip)
	e.addTo(c, "out")
	return c
}

func (e example) addTo(c *graphtest.Case, name string) {
	for i, out := range e(c) {
		c.Graph.Output(fmt.Sprint(name, i), out)
	}
}

func around(centre, spread float64) func() float64 {
	random := rand.New(rand.NewPCG(1, 2))
	return func() float64 { return centre + spread*(2*random.Float64()-1) }
}

var examples = map[string]example{
	"every function": func(c *graphtest.Case) (out tensors) {
		x, y := c.InputOf(f32, around(0.5, 0.45), 9, 20), c.Input(f32, 9, 20)
		for _, f := range []func(tensor) tensor{tensor.Reciprocal, tensor.Sqrt, tensor.Rsqrt, tensor.Log, tensor.Log1p} {
			out = append(out, f(x))
		}
		for _, f := range []func(tensor) tensor{
			tensor.Not, tensor.Neg, tensor.Abs, tensor.Sign, tensor.Floor, tensor.Ceil, tensor.Exp, tensor.Expm1, tensor.ReLU, tensor.GELU, tensor.SiLU,
			tensor.Sigmoid, tensor.HardSigmoid, tensor.Tanh, tensor.Erf, tensor.Erfc, tensor.Sin, tensor.Cos, tensor.Tan, tensor.Asin, tensor.Acos, tensor.Atan,
		} {
			out = append(out, f(y))
		}
		for _, f := range []func(tensor, dsl.Operand) tensor{
			tensor.Add, tensor.Sub, tensor.Mul, tensor.Div, tensor.Pow, tensor.Atan2, tensor.Maximum, tensor.Minimum,
			tensor.Eq, tensor.Ne, tensor.Lt, tensor.Le, tensor.Gt, tensor.Ge, tensor.And, tensor.Or,
		} {
			out = append(out, f(x, y), f(x, 0.75))
		}
		return append(out, y.Pow(2), y.Pow(3), y.Clamp(-0.5, x), y.Clamp(-0.25, 0.5), y.LeakyReLU(0.1), y.ReLU().Where(x, -1))
	},
	"broadcasts": func(c *graphtest.Case) (out tensors) {
		for _, format := range []dsl.Format{bf16, f32} {
			x := c.Input(format, 2, 40, 70)
			out = append(out, x.Mul(c.Input(format, 70)).Add(c.Input(format, 40, 1).Tanh()).Sub(c.Input(format, 2, 1, 1)).Add(c.Input(format, 40, 70)))
			out = append(out, c.Input(format, 33, 1).Sub(c.Input(format, 1, 33)), c.Input(format, 5).Broadcast(2, 3, 5))
		}
		return out
	},
	"integers": func(c *graphtest.Case) tensors {
		x, y := c.Input(dsl.Int32, 35, 40), c.Input(dsl.Int32, 40)
		return tensors{
			x.Sub(y).Mul(x).Add(7).Abs(), x.Lt(y).Where(x, y.Neg()), x.Gt(50).Where(c.Input(bf16, 35, 40), 0), x.Clamp(10, 20), x.Transpose(0, 1),
			x.Sum(1), x.Neg().Max(0), x.Min(1), x.ArgMax(1),
		}
	},
	"casts": func(c *graphtest.Case) tensors {
		x := c.InputOf(f32, around(100, 90), 33, 20)
		return tensors{
			x.Cast(bf16), x.Cast(bf16).Cast(f32), x.Neg().Cast(dsl.Int32), x.Cast(dsl.UInt32).Cast(f32), x.Cast(dsl.UInt16), x.Cast(dsl.UInt8).Cast(bf16),
			c.Input(dsl.UInt16, 3, 50).Cast(f32), x.Cast(dsl.Bfp8),
		}
	},
	"f16": func(c *graphtest.Case) tensors {
		x := c.Input(dsl.F16, 33, 40)
		return tensors{x.Exp().Add(c.Input(dsl.F16, 40)), x.Softmax(1), x.MatMul(c.Input(dsl.F16, 40, 9)), x.Cast(bf16).Tanh().Cast(dsl.F16), x.Transpose(0, 1)}
	},
	"infinities": func(c *graphtest.Case) tensors {
		x := c.Input(bf16, 35, 40)
		y := x.Gt(0.5).Where(math.Inf(-1), x)
		tall := c.Input(bf16, 35, 1).Gt(0).Where(math.Inf(1), 0).Pad(0, 0, 1, 0)
		positive := c.InputOf(bf16, around(2, 1), 40, 40).Rsqrt() // its padding is infinite
		return tensors{y.Transpose(0, 1), y.Max(1), y.Min(0), y.Exp().Sum(1), y.Softmax(1), tall.Minimum(c.Input(bf16, 36, 40)), positive.Sum(0), positive.MatMul(positive)}
	},
	"constants": func(c *graphtest.Case) tensors {
		ramp := c.Graph.Constant(device.NewArray([]float32{1, 2, 3, 4, 5, 6}, 2, 3), bf16)
		count := c.Graph.Constant(device.NewArray([]int{7, -8, 9}, 3), dsl.Int32)
		return tensors{c.Input(bf16, 4, 2, 3).Mul(ramp), ramp, count.Add(1), c.Graph.Full(2.5, bf16, 40, 3), c.Graph.Full(3, f32, 40, 3).Sum(0)}
	},
	"reductions": func(c *graphtest.Case) (out tensors) {
		x := c.Input(bf16, 3, 37, 70)
		for axis := range 3 {
			out = append(out, x.Exp().Sum(axis), x.Mean(axis), x.Sub(2).Max(axis), x.Add(2).Min(axis), x.ArgMax(axis))
		}
		y := c.Input(f32, 40, 33)
		return append(out, x.Sum(), y.Max(), y.Sum(0), y.ArgMax(1))
	},
	"softmax": func(c *graphtest.Case) tensors {
		x, large := c.Input(bf16, 2, 35, 100), c.InputOf(f32, around(1e6, 8), 5, 50)
		return tensors{x.Softmax(-1), x.Softmax(1), x.Softmax(0), x.Mul(1 << 15).Softmax(-1), large.Softmax(1), large.Neg().Softmax(1), x.Pad(2, 0, 3, math.Inf(-1)).Softmax(2)}
	},
	"norms": func(c *graphtest.Case) tensors {
		x, weight := c.Input(bf16, 2, 35, 100), c.Input(bf16, 100)
		return tensors{
			x.LayerNorm(1e-5, weight, c.Input(bf16, 100)), x.RMSNorm(1e-6, weight), x.LayerNorm(1e-5, c.Input(bf16, 35, 100)),
			c.InputOf(bf16, around(1000, 16), 4, 200).LayerNorm(1e-5),
		}
	},
	"summaries with operands": func(c *graphtest.Case) (out tensors) {
		for _, format := range []dsl.Format{bf16, f32} {
			x := c.Input(format, 40, 50)
			out = append(out, x.Sub(x.Mean(1).Mul(c.Input(format, 40, 1))), x.Mul(x.Max(0).Add(c.Input(format, 50)).Add(c.Input(format, 1))))
		}
		return out
	},
	"shared views": func(c *graphtest.Case) tensors {
		shifted := c.Input(bf16, 40, 64).Pad(1, 3, 0, 1)
		deep := c.Input(bf16, 24, 3, 5)
		return tensors{
			shifted.Slice(1, 3, 43).MatMul(shifted), // the left is aligned with the input, but not with a copy of the right
			deep.Sub(deep.Sum(0).Add(c.Input(bf16, 30, 3, 5).Slice(0, 1, 2))),
		}
	},
	"wide heads": func(c *graphtest.Case) tensors {
		x := c.Input(f32, 1, 1, 33, 700)
		return tensors{x.Attention(x.Neg(), x, dsl.Causal(), dsl.Scale(0.01))}
	},
	"long lines": func(c *graphtest.Case) tensors {
		x := c.Input(bf16, 40, 730)
		return tensors{
			c.Input(f32, 1, 100_001).Softmax(1), x.Softmax(1), x.ArgMax(1), x.LayerNorm(1e-5, c.Input(bf16, 730)),
			c.Input(bf16, 300, 3).Softmax(0), c.Input(dsl.Int32, 21, 2, 3).Sum(0),
		}
	},
	"products": func(c *graphtest.Case) tensors {
		a, b := c.Input(bf16, 70, 300), c.Input(bf16, 300, 100)
		return tensors{
			a.MatMul(b), a.Linear(c.Input(bf16, 40, 300), c.Input(bf16, 40), dsl.TransposeB()).GELU(), a.MatMul(a, dsl.TransposeA()).Slice(0, 0, 40),
			a.Exp().MatMul(b.Exp()), c.Input(bf16, 2, 1, 33, 20).MatMul(c.Input(bf16, 3, 20, 40)), c.Input(bf16, 3, 20, 300).MatMul(b),
			c.Input(bf16, 300).MatMul(b), a.MatMul(c.Input(bf16, 300)), c.Input(f32, 40, 50).MatMul(c.Input(f32, 40, 9), dsl.TransposeA()),
			a.MatMul(c.Input(dsl.Bfp8, 300, 33)), c.Input(f32, 40, 50).Transpose(0, 1).MatMul(c.Input(f32, 9, 40).Transpose(0, 1)),
		}
	},
	"attention": func(c *graphtest.Case) tensors {
		q, k, v := c.Input(bf16, 1, 2, 70, 40), c.Input(bf16, 1, 1, 70, 40), c.Input(bf16, 1, 1, 70, 40)
		many := c.Input(bf16, 1, 1, 300, 40)
		wide := c.Input(f32, 1, 1, 33, 8)
		return tensors{
			q.Attention(k, v, dsl.Causal(), dsl.Scale(1)), q.Attention(many, many.Exp(), dsl.Scale(1)), many.Attention(many, many, dsl.Causal()),
			q.Attention(k, v, dsl.Mask(c.Input(bf16, 1, 1, 1, 70).Gt(0).Where(0, math.Inf(-1)))), wide.Attention(wide, wide, dsl.Causal()),
		}
	},
	"movement": func(c *graphtest.Case) (out tensors) {
		for _, format := range []dsl.Format{bf16, f32} {
			x := c.Input(format, 2, 36, 48)
			out = append(out,
				x.Reshape(2, 36, 3, 16).Permute(0, 2, 1, 3), x.Reshape(54, 64).Neg().Transpose(0, 1), x.Permute(2, 0, 1), x.Slice(2, 8, 40), x.SliceStep(1, 3, 30, 2),
				x.Concat(1, x.Neg()), x.Slice(2, 1, 6).Concat(2, x), x.Pad(2, 3, 2, -1).Pad(1, 1, 0, 0), x.Pad(0, 1, 0, 2), x)
		}
		return out
	},
	"embedding": func(c *graphtest.Case) tensors {
		indices := c.InputOf(dsl.Int32, around(45, 55), 2, 40) // some are outside the table
		return tensors{indices.Embedding(c.Input(bf16, 90, 50)).Add(c.Input(bf16, 40, 50)), indices.Embedding(c.Input(f32, 90, 20).Exp())}
	},
	"convolutions": func(c *graphtest.Case) tensors {
		x := c.Input(bf16, 2, 7, 9, 16)
		return tensors{
			x.Conv2D(c.Input(bf16, 10, 16, 3, 3), dsl.Padding(1), dsl.Bias(c.Input(bf16, 10))).ReLU(), x.Conv2D(c.Input(bf16, 40, 16, 1, 1)),
			x.Conv2D(c.Input(bf16, 6, 8, 2, 3), dsl.Groups(2), dsl.Stride(2, 1), dsl.Dilation(2), dsl.Padding(0, 1, 2, 0)),
			x.Conv2D(c.Input(bf16, 16, 1, 3, 3), dsl.Groups(16), dsl.Padding(1)),
			c.Input(bf16, 1, 9, 9, 3).Exp().Conv2D(c.Input(bf16, 5, 3, 3, 3), dsl.Stride(2)),
		}
	},
	"pooling": func(c *graphtest.Case) tensors {
		x := c.Input(bf16, 2, 7, 10, 5).Sub(2)
		return tensors{
			x.MaxPool2D(2), x.MaxPool2D(3, dsl.Stride(2), dsl.Padding(1), dsl.CeilMode()), x.MaxPool2D(2, dsl.Dilation(2), dsl.Stride(1)),
			x.AvgPool2D(2, dsl.CeilMode()), x.AvgPool2D(3, dsl.Padding(1)), x.AvgPool2D(3, dsl.Padding(1), dsl.ExcludePadding(), dsl.Stride(1)),
		}
	},
	"much code": func(c *graphtest.Case) (out tensors) {
		x, y := c.Input(bf16, 20, 40), c.Input(f32, 20, 30)
		sum, parts := c.Input(bf16, 20, 23), tensors{}
		for i := range 8 {
			parts = append(parts, x.Slice(1, i, 2*i+1))
			sum = sum.Add(x.Slice(1, i, i+21).Pad(1, 1, 1, 1))
		}
		for _, f := range []func(tensor) tensor{
			tensor.GELU, tensor.Sin, tensor.Erf, tensor.Atan, tensor.SiLU, tensor.Tan, tensor.Tanh, tensor.Asin, tensor.Expm1, tensor.Erfc, tensor.Log1p, tensor.Cos,
		} {
			y = f(y)
			out = append(out, y)
		}
		return append(out, sum, x.Concat(1, parts...))
	},
	"too much for one launch": func(c *graphtest.Case) tensors {
		x := c.Input(f32, 20, 20)
		parts, sum := tensors{x}, x
		for range 12 { // all are live at once
			parts = append(parts, parts[len(parts)-1].Mul(x))
		}
		for i := range parts {
			sum = parts[len(parts)-1-i].Sub(sum)
		}
		for range 40 {
			sum = sum.Add(c.Input(f32, 20, 20))
		}
		return tensors{sum, x.Concat(0, parts...)}
	},
}

func TestOps(t *testing.T) {
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
				_, _, want := check(t, e.on(chip))
				require.Greater(t, want.Sharpness(), 0.9)
			})
		})
	}
}

func checkRandomGraphs(t *testing.T, first, count int) {
	var sharpness []float64
	for seed := first; seed < first+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			chip := []dsl.Chip{dsl.Wormhole, dsl.Blackhole, dsl.Wormhole.WithGrid(3, 2)}[seed%3]
			_, _, want := check(t, graphtest.Random(uint64(seed), chip, 1+seed%10))
			sharpness = append(sharpness, want.Sharpness())
		})
	}
	require.Greater(t, lo.Mean(sharpness), 0.7)
}

func TestRandomGraphs(t *testing.T) { checkRandomGraphs(t, 0, 40) }

func TestManyRandomGraphs(t *testing.T) {
	testenv.Thorough(t)
	checkRandomGraphs(t, 1000, 1500)
}
