package ttir

import (
	"errors"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Ops that move elements without changing them.
var (
	Reshape   = define("reshape", "input", rule{reshapeShape, oneFormat}, attr("shape", intList))
	Transpose = define("transpose", "input", rule{permutedShape, oneFormat}, attr("dim0", si32), attr("dim1", si32))
	Permute   = define("permute", "input", rule{permutedShape, oneFormat}, attr("permutation", denseInts(ir.I64)))
	Broadcast = define("broadcast", "input", rule{stretchedShape, oneFormat}, attr("broadcast_dimensions", denseInts(ir.I64)))
	Slice     = define("slice_static", "input", rule{sliceShape, oneFormat}, attr("begins", intList), attr("ends", intList), attr("step", intList))
	Concat    = define("concat", "inputs*", rule{concatShape, oneFormat}, attr("dim", si32))
	Pad       = define("pad", "input", rule{paddedShape, oneFormat}, attr("padding", denseInts(ir.I32)), attr("value", f32))
	Embedding = define("embedding", "input weight", rule{embeddingShape, embeddingFormat})
)

func reshapeShape(op *ir.Op) (Shape, error) {
	from, to := ShapeOf(op.Operands[0]), Shape(op.IntsAttr("shape"))
	if to.Check() != nil || from.Elements() != to.Elements() {
		return nil, fmt.Errorf("cannot put the %d elements of shape %v into shape %v", from.Elements(), from, to)
	}
	return to, nil
}

// Permutation gives, for each axis of a transpose's or permute's result, the input's axis that it is.
func Permutation(op *ir.Op) ([]int, error) {
	shape := ShapeOf(op.Operands[0])
	order := lo.Range(len(shape))
	if op.Attr("permutation") != nil {
		given := op.IntsAttr("permutation")
		if !slices.Equal(slices.Sorted(slices.Values(given)), order) {
			return nil, fmt.Errorf("cannot order shape %v as %v, which must name each dimension once", shape, Shape(given))
		}
		return given, nil
	}
	a, errA := shape.Axis(op.IntAttr("dim0"))
	b, errB := shape.Axis(op.IntAttr("dim1"))
	if err := lo.CoalesceOrEmpty(errA, errB); err != nil {
		return nil, err
	}
	order[a], order[b] = b, a
	return order, nil
}

func permutedShape(op *ir.Op) (Shape, error) {
	shape := ShapeOf(op.Operands[0])
	order, err := Permutation(op)
	return lo.Map(order, func(axis, _ int) int { return shape[axis] }), err
}

func stretchedShape(op *ir.Op) (Shape, error) {
	shape, repeats := ShapeOf(op.Operands[0]), Shape(op.IntsAttr("broadcast_dimensions"))
	if len(repeats) != len(shape) || slices.ContainsFunc(lo.Range(len(shape)), func(i int) bool { return shape[i] != 1 && repeats[i] != 1 }) {
		return nil, fmt.Errorf("cannot repeat shape %v %v times: only a dimension of size 1 can stretch", shape, repeats)
	}
	return lo.Map(shape, func(n, i int) int { return n * repeats[i] }), nil
}

// Span is the elements that a slice takes from one dimension: Count of them, Step apart, from First on.
type Span struct{ First, Count, Step int }

// Spans gives what a slice takes from each dimension. Negative positions count from the end.
func Spans(op *ir.Op) ([]Span, error) {
	shape, begins, ends, steps := ShapeOf(op.Operands[0]), op.IntsAttr("begins"), op.IntsAttr("ends"), op.IntsAttr("step")
	if len(begins) != len(shape) || len(ends) != len(shape) || len(steps) != len(shape) {
		return nil, fmt.Errorf("needs a begin, an end and a step for each dimension of shape %v", shape)
	}
	spans := make([]Span, len(shape))
	for i, n := range shape {
		place := func(p int) int { return lo.Ternary(p < 0, p+n, p) }
		first, end, step := place(begins[i]), place(ends[i]), steps[i]
		if step == 0 || first < 0 || first >= n || end < -1 || end > n || end == first || (end > first) != (step > 0) {
			return nil, fmt.Errorf("cannot take %d:%d:%d from dimension %d of shape %v", begins[i], ends[i], step, i, shape)
		}
		spans[i] = Span{first, (max(end-first, first-end)-1)/max(step, -step) + 1, max(min(step, n), -n)}
	}
	return spans, nil
}

func sliceShape(op *ir.Op) (Shape, error) {
	spans, err := Spans(op)
	return lo.Map(spans, func(s Span, _ int) int { return s.Count }), err
}

func concatShape(op *ir.Op) (Shape, error) {
	if len(op.Operands) == 0 {
		return nil, errors.New("needs a tensor")
	}
	first, size := ShapeOf(op.Operands[0]), 0
	axis, err := first.Axis(op.IntAttr("dim"))
	if err != nil {
		return nil, err
	}
	for _, operand := range op.Operands {
		shape := ShapeOf(operand)
		if len(shape) != len(first) || !slices.Equal(shape.With(axis, 0), first.With(axis, 0)) {
			return nil, fmt.Errorf("cannot join shapes %v and %v along dimension %d: all the others must agree", first, shape, axis)
		}
		size += shape[axis]
	}
	return first.With(axis, size), nil
}

func paddedShape(op *ir.Op) (Shape, error) {
	shape, padding := ShapeOf(op.Operands[0]), Shape(op.IntsAttr("padding"))
	if len(padding) != 2*len(shape) || lo.Min(padding) < 0 || lo.Max(padding) > MaxElements {
		return nil, fmt.Errorf("cannot pad shape %v by %v: each dimension needs a count before and a count after, neither negative", shape, padding)
	}
	return lo.Map(shape, func(n, i int) int { return padding[2*i] + n + padding[2*i+1] }), nil
}

func embeddingShape(op *ir.Op) (Shape, error) {
	indices, table := ShapeOf(op.Operands[0]), ShapeOf(op.Operands[1])
	if len(indices) > 2 || len(table) < 2 || table[:len(table)-2].Elements() != 1 {
		return nil, fmt.Errorf("has indices %v and a table %v: the table must be a matrix, and the indices at most one", indices, table)
	}
	return append(indices, table[len(table)-1]), nil
}

func embeddingFormat(op *ir.Op) (chip.Format, error) {
	if format := FormatOf(op.Operands[0]); format != chip.Int32 && format != chip.UInt32 {
		return 0, fmt.Errorf("takes indices of format %v or %v, not %v", chip.Int32, chip.UInt32, format)
	}
	return Unpacked(FormatOf(op.Operands[1])), nil
}
