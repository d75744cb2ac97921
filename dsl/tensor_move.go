package dsl

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

// Reshape puts the same elements, in row-major order, into another shape. One size may be -1, for whatever is left.
func (t Tensor) Reshape(shape ...int) Tensor {
	if open := slices.Index(shape, -1); open >= 0 && t.value != nil {
		elements, rest := ttir.ShapeOf(t.value).Elements(), ttir.Shape(shape).With(open, 1)
		if rest.Check() == nil && elements%rest.Elements() == 0 {
			shape = rest.With(open, elements/rest.Elements())
		}
	}
	return t.apply(ttir.Reshape, attrs{"shape": ir.IntArray(ir.I32, shape...)})
}

// Transpose swaps two dimensions.
func (t Tensor) Transpose(dim0, dim1 int) Tensor {
	if len(t.Shape()) == 1 && min(dim0, dim1) >= -1 && max(dim0, dim1) <= 0 { // tt-mlir's transpose needs two
		return t
	}
	return t.apply(ttir.Transpose, attrs{"dim0": dimAttr(dim0), "dim1": dimAttr(dim1)})
}

// Permute orders the dimensions: the result's ith is t's order[i].
func (t Tensor) Permute(order ...int) Tensor {
	axes := lo.Map(order, func(dim, _ int) int { return lo.Ternary(dim < 0, dim+len(order), dim) })
	return t.apply(ttir.Permute, attrs{"permutation": denseAttr(ir.I64, axes)})
}

// Broadcast stretches t to a shape, as an elementwise method would.
func (t Tensor) Broadcast(shape ...int) Tensor {
	if t.value == nil {
		return t
	}
	from := ttir.ShapeOf(t.value)
	if both, err := ttir.BroadcastShapes(from, shape); err != nil || !slices.Equal(both, shape) {
		return t.graph.fail(diag.BadShape, "cannot broadcast shape %v to %v", from, ttir.Shape(shape))
	}
	if len(from) < len(shape) {
		from = from.AtRank(len(shape))
		t = t.Reshape(from...)
	}
	repeats := lo.Map(shape, func(n, i int) int { return n / from[i] })
	return t.apply(ttir.Broadcast, attrs{"broadcast_dimensions": denseAttr(ir.I64, repeats)})
}

// Slice takes the elements of one dimension from begin up to end. Negative positions count from the end.
func (t Tensor) Slice(dim, begin, end int) Tensor { return t.SliceStep(dim, begin, end, 1) }

// SliceStep is like [Tensor.Slice], but takes elements that are step apart.
func (t Tensor) SliceStep(dim, begin, end, step int) Tensor {
	axis, ok := t.axis(dim)
	if !ok {
		return t.failed()
	}
	rank := len(t.Shape())
	list := func(whole ttir.Shape, value int) ir.Attr { return ir.IntArray(ir.I32, whole.With(axis, value)...) }
	return t.unpacked().apply(ttir.Slice, attrs{
		"begins": list(make(ttir.Shape, rank), begin), "ends": list(t.Shape(), end), "step": list(ttir.Shape{}.AtRank(rank), step),
	})
}

// Concat joins others to t along a dimension.
func (t Tensor) Concat(dim int, others ...Tensor) Tensor {
	return t.apply(ttir.Concat, attrs{"dim": dimAttr(dim)}, lo.ToSlicePtr(others)...)
}

// Pad puts so many copies of a value before and after the elements of one dimension.
func (t Tensor) Pad(dim, before, after int, value float64) Tensor {
	axis, ok := t.axis(dim)
	if !ok || t.graph.number(value, t.Format()) == nil {
		return t.failed()
	}
	if t.Format().IsInteger() && float32Attr(value).Value != value {
		return t.graph.fail(diag.BadOperand, "ttir pads with a float32, which cannot be %.0f", value)
	}
	padding := make([]int, 2*len(t.Shape()))
	padding[2*axis], padding[2*axis+1] = before, after
	return t.apply(ttir.Pad, attrs{"padding": denseAttr(ir.I32, padding), "value": float32Attr(value)})
}

// Embedding is the table's row for each element of t, which is [Int32] or [UInt32] and has two dimensions at most.
// An index outside the table gives a row of zeros.
func (t Tensor) Embedding(table Tensor) Tensor { return t.apply(ttir.Embedding, nil, &table) }
