package graph

import (
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/expr"
)

// maxArgMax is as far as float32 counts.
const maxArgMax = 1 << 24

// wide is the format of the steps inside an op. It matters only if one has to be stored.
func wide(format chip.Format) chip.Format {
	return lo.Ternary(format.IsInteger(), wideInteger, chip.F32)
}

// reduce takes one axis at a time, the outermost first, since that needs no work across a tile.
func (t *net) reduce(x *node, isMax bool, axes ...int) *node {
	for _, axis := range axes {
		if x.shape[axis] > 1 {
			x = t.add(node{kind: reduced, isMax: isMax, axis: axis, shape: x.shape.with(axis, 1), format: wide(x.format), args: []*node{x}})
			x.summary = x
		}
	}
	return x
}

func (t *net) mean(x *node, axes ...int) *node {
	sum := t.reduce(x, false, axes...)
	return t.apply(with(named("Div"), float64(x.shape.count()/sum.shape.count())), chip.F32, sum)
}

func reducedAxes(op *ir.Op) []int {
	return lo.Map(lo.Must(ttir.ReducedAxes(op)), func(dim, _ int) int { return axisOf(op.Operands[0], dim) })
}

func (t *net) reduction(op *ir.Op, args []*node) *node {
	x, axes, format := args[0], reducedAxes(op), ttir.FormatOf(op.Result())
	switch op.Def {
	case ttir.Mean:
		return t.apply(same, format, t.mean(x, axes...))
	case ttir.Min:
		reverse := named(lo.Ternary(format.IsInteger(), "Not", "Neg")) // the least integer has no negative
		return t.apply(reverse, format, t.reduce(t.apply(reverse, format, x), true, axes...))
	}
	return t.apply(same, format, t.reduce(x, op.Def == ttir.Max, axes...))
}

// argMax finds the largest element, and then the least of the positions that hold it.
func (t *net) argMax(op *ir.Op, args []*node) *node {
	x, axes := args[0], reducedAxes(op)
	if len(axes) != 1 { // bring them together at the end
		others, _ := lo.Difference(lo.Range(rank), axes)
		results := shapeOf(op.Result()).count()
		x, axes = t.reshape(t.permute(x, [rank]int(append(others, axes...))), newShape(results, x.shape.count()/results)), []int{colAxis}
	}
	holds := t.apply(named("Eq"), ttir.Unpacked(x.format), x, t.reduce(x, true, axes...))
	candidates := t.apply(func(args ...*expr.Expr) *expr.Expr {
		if x.format.IsInteger() {
			args[0] = expr.Typecast(args[0], chip.F32)
		}
		return where(args[0], expr.Apply("Neg", expr.Typecast(args[1], chip.F32)), expr.Const(math.Inf(-1)))
	}, chip.F32, holds, t.positions(x.shape, axes[0]))
	return t.cast(t.apply(named("Neg"), chip.F32, t.reduce(candidates, true, axes...)), wideInteger)
}

// positions has in each element its place along an axis.
func (t *net) positions(s shape, axis int) *node {
	first := t.add(node{kind: position, axis: axis, shape: s, format: wideInteger})
	offsets := t.constant(tileOf(func(row, col int) float64 {
		return float64(lo.Switch[int, int](axis).Case(rowAxis, row).Case(colAxis, col).Default(0))
	}), wideInteger, tileShape)
	return t.apply(add, wideInteger, t.view(offsets, s, func(at place) place {
		return place{rowAxis: at[rowAxis].Mod(chip.TileSide), colAxis: at[colAxis].Mod(chip.TileSide)}
	}), first)
}

func (t *net) softmax(op *ir.Op, args []*node) *node {
	return t.softmaxAlong(args[0], axisOf(op.Result(), op.IntAttr("dimension")), ttir.FormatOf(op.Result()))
}

func (t *net) softmaxAlong(x *node, axis int, format chip.Format) *node {
	powers := t.apply(exp, chip.F32, t.apply(subtract, chip.F32, x, t.reduce(x, true, axis)))
	powers.costly = true
	return t.apply(multiply, format, powers, t.apply(reciprocal, chip.F32, t.reduce(powers, false, axis)))
}

// normalize takes the variance of centred values: the mean square less the squared mean would cancel when the mean is large.
func (t *net) normalize(op *ir.Op, args []*node) *node {
	x, axes := args[0], lo.Range(rank)[rank-len(op.IntsAttr("normalized_shape")):]
	if op.Def == ttir.LayerNorm {
		x = t.apply(subtract, chip.F32, x, t.mean(x, axes...))
	}
	variance := t.apply(with(add, op.FloatAttr("epsilon")), chip.F32, t.mean(t.apply(named("Square"), chip.F32, x), axes...))
	x = t.apply(multiply, chip.F32, x, t.apply(named("Rsqrt"), chip.F32, variance))
	for i, f := range []function{multiply, add} {
		if term := args[1+i]; term != nil {
			x = t.apply(f, chip.F32, x, term)
		}
	}
	return t.apply(same, ttir.FormatOf(op.Result()), x)
}
