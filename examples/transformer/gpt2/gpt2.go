// Package gpt2 is one block of GPT-2, as a graph.
package gpt2

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/dsl"
)

// Size is that of a block and of its input.
type Size struct{ Tokens, Width, Heads int }

// Small is GPT-2 small, on 128 tokens.
var Small = Size{Tokens: 128, Width: 768, Heads: 12}

// weightShapes has the names and shapes of a block's weights in a GPT-2 checkpoint.
func (s Size) weightShapes() map[string][]int {
	w := s.Width
	return map[string][]int{
		"ln_1.weight": {w}, "ln_1.bias": {w}, "ln_2.weight": {w}, "ln_2.bias": {w},
		"attn.c_attn.weight": {w, 3 * w}, "attn.c_attn.bias": {3 * w}, "attn.c_proj.weight": {w, w}, "attn.c_proj.bias": {w},
		"mlp.c_fc.weight": {w, 4 * w}, "mlp.c_fc.bias": {4 * w}, "mlp.c_proj.weight": {4 * w, w}, "mlp.c_proj.bias": {w},
	}
}

// Block takes "x" and the weights, and gives "y".
func Block(chip dsl.Chip, s Size) *dsl.Graph {
	g := dsl.NewGraph("block", chip)
	weight := func(name string) dsl.Tensor { return g.Input(name, dsl.BF16, s.weightShapes()[name]...) }
	norm := func(x dsl.Tensor, name string) dsl.Tensor {
		return x.LayerNorm(1e-5, weight(name+".weight"), weight(name+".bias"))
	}
	linear := func(x dsl.Tensor, name string) dsl.Tensor {
		return x.Linear(weight(name+".weight"), weight(name+".bias"))
	}

	x := g.Input("x", dsl.BF16, s.Tokens, s.Width)
	qkv := linear(norm(x, "ln_1"), "attn.c_attn")
	heads := func(i int) dsl.Tensor {
		return qkv.Slice(1, i*s.Width, (i+1)*s.Width).Reshape(1, s.Tokens, s.Heads, -1).Transpose(1, 2)
	}
	attended := heads(0).Attention(heads(1), heads(2), dsl.Causal()).Transpose(1, 2).Reshape(s.Tokens, s.Width)
	x = x.Add(linear(attended, "attn.c_proj"))
	g.Output("y", x.Add(linear(gelu(linear(norm(x, "ln_2"), "mlp.c_fc")), "mlp.c_proj")))
	return g
}

// gelu is the approximation that GPT-2 was trained with. All of it fuses into the product before it.
func gelu(x dsl.Tensor) dsl.Tensor {
	inner := x.Mul(x).Mul(0.044715).Add(1).Mul(x).Mul(math.Sqrt(2 / math.Pi))
	return inner.Tanh().Add(1).Mul(x).Mul(0.5)
}

// Load reads one block's weights from a GPT-2 checkpoint, where their names start with "h.0." or "transformer.h.0." and so on.
func Load(path string, s Size, layer int) (device.Arrays, error) {
	all, err := arrayfile.Load(path)
	if err != nil {
		return nil, err
	}
	weights := device.Arrays{}
	for _, name := range slices.Sorted(maps.Keys(s.weightShapes())) {
		full := fmt.Sprintf("h.%d.%s", layer, name)
		array, ok := all[full]
		if !ok {
			array, ok = all["transformer."+full]
		}
		if !ok {
			return nil, fmt.Errorf("%s has no %s", path, full)
		}
		weights[name] = array
	}
	return weights, nil
}

// Random makes "x" and weights that keep each layer's values near 1. bf16 holds them all exactly.
func Random(s Size) device.Arrays {
	shapes, random := s.weightShapes(), rand.New(rand.NewPCG(1, 2))
	shapes["x"] = []int{s.Tokens, s.Width}
	arrays := device.Arrays{}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		shape, centre, spread := shapes[name], 0.0, 1.0
		count := shape[0]
		if len(shape) == 2 {
			count *= shape[1]
		}
		switch {
		case strings.HasSuffix(name, "bias"):
			spread = 0.125
		case strings.HasPrefix(name, "ln"):
			centre, spread = 1, 0.25
		case name != "x":
			spread = 2 / math.Sqrt(float64(shape[0]))
		}
		values := make([]float32, count)
		for i := range values {
			values[i] = math.Float32frombits(math.Float32bits(float32(centre+spread*(2*random.Float64()-1))) &^ 0xffff)
		}
		arrays[name] = device.NewArray(values, shape...)
	}
	return arrays
}
