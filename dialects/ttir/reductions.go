package ttir

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Reductions, and the functions that normalize with them.
var (
	Sum    = reduction("sum", signedFormat)
	Mean   = reduction("mean", floatFormat)
	Max    = reduction("max", signedFormat)
	Min    = reduction("min", signedFormat)
	ArgMax = reduction("argmax", argMaxFormat)

	Softmax = define("softmax", "input", rule{softmaxShape, floatFormat},
		attr("dimension", si32), defaulted("numericStable", ir.Bools, ir.Bool(false)))
	LayerNorm = norm("layer_norm")
	RMSNorm   = norm("rms_norm")
)

func reduction(name string, format func(*ir.Op) (chip.Format, error)) *ir.OpDef {
	return define(name, "input", rule{reducedShape, format}, attr("keep_dim", ir.Bools), optional("dim_arg", intList))
}

func norm(name string) *ir.OpDef {
	return define(name, "input weight? bias?", rule{normShape, floatFormat},
		attr("normalized_shape", denseInts(ir.I64)), defaulted("epsilon", f32, ir.Float{Value: 1e-5, Type: ir.F32}))
}

// ReducedAxes lists the axes of a reduction in ascending order. Without a dim_arg, they are all.
func ReducedAxes(op *ir.Op) ([]int, error) {
	shape := ShapeOf(op.Operands[0])
	if op.Attr("dim_arg") == nil {
		return lo.Range(len(shape)), nil
	}
	var axes []int
	for _, dim := range op.IntsAttr("dim_arg") {
		axis, err := shape.Axis(dim)
		if err != nil {
			return nil, err
		}
		if slices.Contains(axes, axis) {
			return nil, fmt.Errorf("names dimension %d of shape %v twice", axis, shape)
		}
		axes = append(axes, axis)
	}
	slices.Sort(axes)
	return axes, nil
}

func reducedShape(op *ir.Op) (Shape, error) {
	axes, err := ReducedAxes(op)
	var shape Shape
	for axis, n := range ShapeOf(op.Operands[0]) {
		if !slices.Contains(axes, axis) {
			shape = append(shape, n)
		} else if op.BoolAttr("keep_dim") {
			shape = append(shape, 1)
		}
	}
	return shape, err
}

func argMaxFormat(op *ir.Op) (chip.Format, error) {
	_, err := signedFormat(op)
	return chip.Int32, err
}

func softmaxShape(op *ir.Op) (Shape, error) {
	shape := ShapeOf(op.Operands[0])
	_, err := shape.Axis(op.IntAttr("dimension"))
	return shape, err
}

func normShape(op *ir.Op) (Shape, error) {
	shape, normalized := ShapeOf(op.Operands[0]), Shape(op.IntsAttr("normalized_shape"))
	if len(normalized) == 0 || !slices.Equal(shape[max(len(shape)-len(normalized), 0):], normalized) {
		return nil, fmt.Errorf("cannot normalize shape %v over %v, which is not how it ends", shape, normalized)
	}
	for _, name := range []string{"weight", "bias"} {
		if v := op.Operand(name); v != nil && !slices.Equal(ShapeOf(v), normalized) {
			return nil, fmt.Errorf("has a %s of shape %v, but normalizes shape %v over %v", name, ShapeOf(v), shape, normalized)
		}
	}
	if epsilon := op.FloatAttr("epsilon"); !(epsilon >= 0) {
		return nil, fmt.Errorf("has an epsilon of %g, which must be 0 or more", epsilon)
	}
	return shape, nil
}
