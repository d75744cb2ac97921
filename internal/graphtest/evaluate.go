package graphtest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

// Evaluate computes the outputs of the graph in a module whose ops agree with their rows. The bounds are for full fidelity.
func Evaluate(module *ir.Op, inputs device.Arrays) (Results, error) {
	graphs := ttir.Graphs(module)
	if len(graphs) != 1 {
		return nil, errors.New("the module must hold one graph")
	}
	body, values := graphs[0].Body(), map[*ir.Value]Tensor{}
	for i, name := range ttir.InputNames(graphs[0]) {
		arg := body.Args[i]
		if !slices.Equal(inputs[name].Shape(), ttir.ShapeOf(arg).AtRank(1)) {
			return nil, fmt.Errorf("input %q has shape %v, not %v", name, inputs[name].Shape(), ttir.ShapeOf(arg))
		}
		values[arg] = exactly(device.Elements[float64](inputs[name]), ttir.ShapeOf(arg)).stored(ttir.FormatOf(arg))
	}
	for _, op := range body.Ops {
		if op.Def == fn.Return {
			break
		}
		operands := lo.Map(op.Operands, func(v *ir.Value, _ int) Tensor { return values[v] })
		result := evaluate(op, operands)
		values[op.Result()] = result.reshaped(ttir.ShapeOf(op.Result())...)
		if _, moves := movements[op.Def]; !moves || op.Def == ttir.Pad {
			values[op.Result()] = values[op.Result()].stored(ttir.FormatOf(op.Result()))
		}
	}
	results := Results{}
	for i, name := range ttir.OutputNames(graphs[0]) {
		results[name] = values[body.Last().Operands[i]]
	}
	return results, nil
}

// meaning computes an op from its operands, of which one that is left out is the zero Tensor.
type meaning func(op *ir.Op, in []Tensor) Tensor

func evaluate(op *ir.Op, in []Tensor) Tensor {
	if f, ok := exactFunctions[op.Def]; ok {
		return apply(f, 0, in...)
	}
	if f, ok := nearFunctions[op.Def]; ok {
		return apply(f, functionError, in...)
	}
	if holds, ok := comparisons[op.Def]; ok {
		difference := apply(func(x, y, _ float64) float64 { return lo.Ternary(x == y, 0, x-y) }, 0, in...)
		return apply(func(d, _, _ float64) float64 { return truth(holds(d)) }, 0, difference)
	}
	for _, table := range []map[*ir.OpDef]meaning{others, movements, layers} {
		if m, ok := table[op.Def]; ok {
			return m(op, in)
		}
	}
	panic("graphtest: no meaning for " + op.Def.Name)
}

func truth(holds bool) float64 { return lo.Ternary(holds, 1.0, 0.0) }

func of(f func(float64) float64) function { return func(x, _, _ float64) float64 { return f(x) } }

func add(x, y, _ float64) float64      { return x + y }
func subtract(x, y, _ float64) float64 { return x - y }
func multiply(x, y, _ float64) float64 { return x * y }
func divide(x, y, _ float64) float64   { return x / y }
func negate(x, _, _ float64) float64   { return -x }
func clamp(x, y, z float64) float64    { return min(max(x, y), z) }

var exactFunctions = map[*ir.OpDef]function{
	ttir.Add: add, ttir.Subtract: subtract, ttir.Multiply: multiply, ttir.Neg: negate, ttir.ClampTensor: clamp,
	ttir.Abs: of(math.Abs), ttir.Floor: of(math.Floor), ttir.Ceil: of(math.Ceil),
	ttir.Maximum:    func(x, y, _ float64) float64 { return max(x, y) },
	ttir.Minimum:    func(x, y, _ float64) float64 { return min(x, y) },
	ttir.ReLU:       func(x, _, _ float64) float64 { return max(x, 0) },
	ttir.Sign:       func(x, _, _ float64) float64 { return truth(x > 0) - truth(x < 0) },
	ttir.LogicalNot: func(x, _, _ float64) float64 { return truth(x == 0) },
	ttir.LogicalAnd: func(x, y, _ float64) float64 { return truth(x != 0 && y != 0) },
	ttir.LogicalOr:  func(x, y, _ float64) float64 { return truth(x != 0 || y != 0) },
	ttir.Where:      func(x, y, z float64) float64 { return lo.Ternary(x != 0, y, z) },
}

var nearFunctions = map[*ir.OpDef]function{
	ttir.Div: divide, ttir.Acos: of(math.Acos), ttir.Asin: of(math.Asin), ttir.Atan: of(math.Atan), ttir.Cos: of(math.Cos),
	ttir.Sin: of(math.Sin), ttir.Tan: of(math.Tan), ttir.Tanh: of(math.Tanh), ttir.Erf: of(math.Erf), ttir.Erfc: of(math.Erfc),
	ttir.Exp: of(math.Exp), ttir.Expm1: of(math.Expm1), ttir.Log: of(math.Log), ttir.Log1p: of(math.Log1p), ttir.Sqrt: of(math.Sqrt),
	ttir.Pow:         func(x, y, _ float64) float64 { return math.Pow(x, y) },
	ttir.Atan2:       func(x, y, _ float64) float64 { return math.Atan2(x, y) },
	ttir.Reciprocal:  func(x, _, _ float64) float64 { return 1 / x },
	ttir.Rsqrt:       func(x, _, _ float64) float64 { return 1 / math.Sqrt(x) },
	ttir.Sigmoid:     func(x, _, _ float64) float64 { return 1 / (1 + math.Exp(-x)) },
	ttir.SiLU:        func(x, _, _ float64) float64 { return x / (1 + math.Exp(-x)) },
	ttir.GELU:        func(x, _, _ float64) float64 { return x * math.Erfc(-x/math.Sqrt2) / 2 },
	ttir.HardSigmoid: func(x, _, _ float64) float64 { return clamp(x/6+0.5, 0, 1) },
}

// comparisons take the difference of their operands.
var comparisons = map[*ir.OpDef]func(float64) bool{
	ttir.Eq: func(d float64) bool { return d == 0 }, ttir.Ne: func(d float64) bool { return d != 0 },
	ttir.Lt: func(d float64) bool { return d < 0 }, ttir.Le: func(d float64) bool { return d <= 0 },
	ttir.Gt: func(d float64) bool { return d > 0 }, ttir.Ge: func(d float64) bool { return d >= 0 },
}

func filled(op *ir.Op, x float64) Tensor {
	return generate(ttir.ShapeOf(op.Result()), func([]int) Number { return Number{Value: x} })
}

var others = map[*ir.OpDef]meaning{
	ttir.Full:  func(op *ir.Op, _ []Tensor) Tensor { return filled(op, ttir.Number(op, "fill_value")) },
	ttir.Zeros: func(op *ir.Op, _ []Tensor) Tensor { return filled(op, 0) },
	ttir.Ones:  func(op *ir.Op, _ []Tensor) Tensor { return filled(op, 1) },
	ttir.Constant: func(op *ir.Op, _ []Tensor) Tensor {
		dense := op.Attr("value").(ir.Dense)
		if ttir.FormatOf(op.Result()).IsInteger() {
			return exactly(device.Elements[float64](device.NewArray(dense.Int64s())), nil)
		}
		return exactly(device.Elements[float64](device.NewArray(dense.Float32s())), nil)
	},
	ttir.Typecast: func(op *ir.Op, in []Tensor) Tensor {
		if ttir.FormatOf(op.Result()).IsInteger() {
			return apply(of(math.Trunc), 0, in[0])
		}
		return in[0]
	},
	ttir.ClampScalar: func(op *ir.Op, in []Tensor) Tensor {
		return apply(clamp, 0, in[0], scalar(ttir.Number(op, "min")), scalar(ttir.Number(op, "max")))
	},
	ttir.LeakyReLU: func(op *ir.Op, in []Tensor) Tensor {
		return apply(func(x, slope, _ float64) float64 { return lo.Ternary(x > 0, x, slope*x) }, 0, in[0], scalar(op.FloatAttr("parameter")))
	},
}

var movements = map[*ir.OpDef]meaning{
	ttir.Reshape:   func(_ *ir.Op, in []Tensor) Tensor { return in[0] },
	ttir.Broadcast: func(op *ir.Op, in []Tensor) Tensor { return in[0].moved(ttir.ShapeOf(op.Result()), func([]int) {}) },
	ttir.Transpose: permute,
	ttir.Permute:   permute,
	ttir.Slice: func(op *ir.Op, in []Tensor) Tensor {
		begins, steps := op.IntsAttr("begins"), op.IntsAttr("step")
		return in[0].moved(ttir.ShapeOf(op.Result()), func(at []int) {
			for axis, n := range in[0].Shape {
				at[axis] = (begins[axis]+n)%n + at[axis]*steps[axis]
			}
		})
	},
	ttir.Concat: func(op *ir.Op, in []Tensor) Tensor {
		axis := lo.Must(in[0].Shape.Axis(op.IntAttr("dim")))
		var joined Tensor
		for outer := range in[0].Shape[:axis].Elements() {
			for _, part := range in {
				run := part.Shape[axis:].Elements()
				joined.Numbers = append(joined.Numbers, part.Numbers[outer*run:][:run]...)
			}
		}
		return joined
	},
	ttir.Pad: func(op *ir.Op, in []Tensor) Tensor {
		padded, padding, to := filled(op, op.FloatAttr("value")), op.IntsAttr("padding"), make([]int, len(in[0].Shape))
		for i, at := range indices(in[0].Shape) {
			for axis := range at {
				to[axis] = at[axis] + padding[2*axis]
			}
			padded.Numbers[padded.offset(to...)] = in[0].Numbers[i]
		}
		return padded
	},
	ttir.Embedding: func(_ *ir.Op, in []Tensor) Tensor {
		width := lo.LastOrEmpty(in[1].Shape)
		return generate(ttir.Shape{len(in[0].Numbers), width}, func(at []int) Number {
			switch index := in[0].Numbers[at[0]]; {
			case index.Bound > 0:
				return Number{Bound: math.Inf(1)}
			case index.Value < 0 || int(index.Value) >= len(in[1].Numbers)/width:
				return Number{}
			default:
				return in[1].Numbers[int(index.Value)*width+at[1]]
			}
		})
	},
}

func permute(op *ir.Op, in []Tensor) Tensor {
	order := lo.Must(ttir.Permutation(op))
	from := make([]int, len(order))
	return generate(ttir.ShapeOf(op.Result()), func(at []int) Number {
		for i, axis := range order {
			from[axis] = at[i]
		}
		return in[0].at(from...)
	})
}
