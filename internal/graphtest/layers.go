package graphtest

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

var layers = map[*ir.OpDef]meaning{
	ttir.Sum: func(op *ir.Op, in []Tensor) Tensor {
		if ttir.FormatOf(op.Result()).IsInteger() {
			return reduce(in[0], axesOf(op), func(terms []Number) Number {
				return Number{sum(terms).Value, lo.SumBy(terms, func(n Number) float64 { return n.Bound })}
			})
		}
		return reduce(in[0], axesOf(op), sum)
	},
	ttir.Mean:   func(op *ir.Op, in []Tensor) Tensor { return reduce(in[0], axesOf(op), mean) },
	ttir.Max:    func(op *ir.Op, in []Tensor) Tensor { return reduce(in[0], axesOf(op), maximum) },
	ttir.ArgMax: func(op *ir.Op, in []Tensor) Tensor { return reduce(in[0], axesOf(op), argMax) },
	ttir.Min: func(op *ir.Op, in []Tensor) Tensor {
		return apply(negate, 0, reduce(apply(negate, 0, in[0]), axesOf(op), maximum))
	},
	ttir.Softmax: func(op *ir.Op, in []Tensor) Tensor {
		return softmax(in[0], lo.Must(in[0].Shape.Axis(op.IntAttr("dimension"))))
	},
	ttir.LayerNorm: normalize,
	ttir.RMSNorm:   normalize,
	ttir.Matmul:    linear,
	ttir.Linear:    linear,
	ttir.Attention: attend,
	ttir.Conv2D:    convolve,
	ttir.MaxPool2D: pool,
	ttir.AvgPool2D: pool,
}

func axesOf(op *ir.Op) []int { return lo.Must(ttir.ReducedAxes(op)) }

// reduce gives f, in row-major order, the elements that differ only along the axes.
func reduce(t Tensor, axes []int, f func([]Number) Number) Tensor {
	reduced := Tensor{Shape: t.Shape}
	for _, axis := range axes {
		reduced.Shape = reduced.Shape.With(axis, 1)
	}
	terms := make([][]Number, reduced.Shape.Elements())
	for i, at := range indices(t.Shape) {
		to := reduced.offset(at...)
		terms[to] = append(terms[to], t.Numbers[i])
	}
	reduced.Numbers = lo.Map(terms, func(terms []Number, _ int) Number { return f(terms) })
	return reduced
}

func mean(terms []Number) Number { return sum(terms).over(len(terms)) }

func (n Number) over(count int) Number {
	return Number{n.Value / float64(count), n.Bound / float64(count)}
}

func softmax(x Tensor, axis int) Tensor {
	shift := reduce(x, []int{axis}, func(terms []Number) Number { return Number{Value: maximum(terms).Value} }) // any would do
	powers := apply(of(math.Exp), functionError, apply(subtract, 0, x, shift).stored(chip.F32))
	return apply(divide, functionError, powers, reduce(powers, []int{axis}, sum))
}

func normalize(op *ir.Op, in []Tensor) Tensor {
	x := in[0]
	axes := lo.Range(len(x.Shape))[len(x.Shape)-len(op.IntsAttr("normalized_shape")):]
	if op.Def == ttir.LayerNorm {
		x = apply(subtract, floatError, x, reduce(x, axes, mean))
	}
	variance := reduce(apply(func(x, _, _ float64) float64 { return x * x }, floatError, x), axes, mean)
	x = apply(func(x, v, epsilon float64) float64 { return x / math.Sqrt(v+epsilon) }, functionError, x, variance, scalar(op.FloatAttr("epsilon")))
	if weight := in[1]; weight.Numbers != nil {
		x = apply(multiply, floatError, x, weight)
	}
	return plusBias(x, in[2])
}

func plusBias(x, bias Tensor) Tensor {
	if bias.Numbers == nil {
		return x
	}
	return apply(add, floatError, x, bias)
}

func productErrorOf(op *ir.Op) float64 {
	return lo.Ternary(ttir.FormatOf(op.Result()) == chip.BF16, productError, narrowedError)
}

// product multiplies the rows of a by the rows of b. Both have two dimensions or more.
func product(a, b Tensor, relative float64) Tensor {
	aRank, bRank := len(a.Shape), len(b.Shape)
	batch := lo.Must(ttir.BroadcastShapes(a.Shape[:aRank-2], b.Shape[:bRank-2]))
	inner, from := a.Shape[aRank-1], make([]int, len(batch)+2)
	row := func(t Tensor, at []int, i int) []Number {
		copy(from, at[:len(batch)])
		from[len(batch)] = i
		return t.Numbers[t.offset(from...):][:inner]
	}
	return generate(append(batch, a.Shape[aRank-2], b.Shape[bRank-2]), func(at []int) (n Number) {
		ys := row(b, at, at[len(batch)+1])
		for k, x := range row(a, at, at[len(batch)]) {
			n.addProduct(x, ys[k], relative)
		}
		return n
	})
}

func linear(op *ir.Op, in []Tensor) Tensor {
	a, b := in[0], in[1]
	if op.BoolAttr("transpose_a") {
		a = a.transposed()
	}
	if !op.BoolAttr("transpose_b") {
		b = b.transposed()
	}
	c := product(a.reshaped(a.Shape.AtRank(2)...), b.reshaped(b.Shape.AtRank(2)...), productErrorOf(op))
	if rank := len(c.Shape); len(a.Shape) == 1 {
		c.Shape = slices.Delete(c.Shape, rank-2, rank-1)
	}
	if len(b.Shape) == 1 {
		c.Shape = c.Shape[:len(c.Shape)-1]
	}
	if op.Def == ttir.Linear && in[2].Numbers != nil { // it may be stored before the bias is added
		return plusBias(c.stored(ttir.FormatOf(op.Result())), in[2])
	}
	return c
}

func attend(op *ir.Op, in []Tensor) Tensor {
	q, mask := in[0], in[3]
	perHead := func(t Tensor) Tensor {
		return t.moved(t.Shape.With(1, q.Shape[1]), func(at []int) { at[1] /= q.Shape[1] / t.Shape[1] })
	}
	scores := plusBias(apply(multiply, floatError, product(q, perHead(in[1]), productErrorOf(op)), scalar(ttir.AttentionScale(op))), mask)
	for i, at := range indices(scores.Shape) {
		if op.BoolAttr("is_causal") && at[3] > at[2] {
			scores.Numbers[i] = Number{Value: math.Inf(-1)}
		}
	}
	return product(softmax(scores, 3), perHead(in[2]).transposed(), narrowedError)
}

// tap is one element of a window.
type tap struct {
	dy, dx, y, x int
	inside       bool // the image
	padded       bool // inside the image with its padding
}

// slide computes each output of a convolution or pooling from its window.
func slide(op *ir.Op, images Tensor, element func(images Tensor, image, channel int, taps []tap) Number) Tensor {
	w := lo.Must(ttir.WindowOf(op))
	images = images.reshaped(w.In.Batch, w.In.Height, w.In.Width, w.Channels)
	var taps []tap
	return generate(ttir.Shape{w.Out.Batch, w.Out.Height, w.Out.Width, ttir.ShapeOf(op.Result())[3]}, func(at []int) Number {
		taps = taps[:0]
		for dy := range w.Down.Kernel {
			for dx := range w.Across.Kernel {
				y, x := at[1]*w.Down.Stride+dy*w.Down.Dilation-w.Down.Before, at[2]*w.Across.Stride+dx*w.Across.Dilation-w.Across.Before
				inside := 0 <= y && y < w.In.Height && 0 <= x && x < w.In.Width
				taps = append(taps, tap{dy, dx, y, x, inside, y < w.In.Height+w.Down.After && x < w.In.Width+w.Across.After})
			}
		}
		return element(images, at[0], at[3], taps)
	})
}

func convolve(op *ir.Op, in []Tensor) Tensor {
	filters, relative := in[1], productErrorOf(op)
	perGroup, channels := filters.Shape[0]/op.IntAttr("groups"), filters.Shape[1]
	sums := slide(op, in[0], func(images Tensor, image, filter int, taps []tap) (n Number) {
		for _, t := range taps {
			for c := 0; t.inside && c < channels; c++ {
				n.addProduct(images.at(image, t.y, t.x, filter/perGroup*channels+c), filters.at(filter, c, t.dy, t.dx), relative)
			}
		}
		return n
	})
	return plusBias(sums.stored(ttir.FormatOf(op.Result())), in[2])
}

func pool(op *ir.Op, in []Tensor) Tensor {
	return slide(op, in[0], func(images Tensor, image, channel int, taps []tap) Number {
		var terms []Number
		for _, t := range taps {
			if t.inside {
				terms = append(terms, images.at(image, t.y, t.x, channel))
			} else if t.padded && op.BoolAttr("count_include_pad") {
				terms = append(terms, Number{})
			}
		}
		return lo.Ternary(op.Def == ttir.MaxPool2D, maximum, mean)(terms)
	})
}
