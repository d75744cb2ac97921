package dsl

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

func (t Tensor) reduce(def *ir.OpDef, dims []int) Tensor {
	a := attrs{"keep_dim": ir.Bool(true)}
	if len(dims) > 0 {
		a["dim_arg"] = ir.IntArray(ir.I32, dims...)
	}
	return t.apply(def, a)
}

// Sum adds along some dimensions, or along all if none is given. Like every reduction, it keeps them, with size 1.
func (t Tensor) Sum(dims ...int) Tensor { return t.reduce(ttir.Sum, dims) }

// Mean is the average along some dimensions, or along all.
func (t Tensor) Mean(dims ...int) Tensor { return t.reduce(ttir.Mean, dims) }

// Max is the largest element along some dimensions, or along all.
func (t Tensor) Max(dims ...int) Tensor { return t.reduce(ttir.Max, dims) }

// Min is the smallest element along some dimensions, or along all.
func (t Tensor) Min(dims ...int) Tensor { return t.reduce(ttir.Min, dims) }

// ArgMax is the position of the first largest element along a dimension, as an [Int32].
func (t Tensor) ArgMax(dim int) Tensor { return t.reduce(ttir.ArgMax, []int{dim}) }

// Softmax is exp(t) over its sum along a dimension. It is right however large t is.
func (t Tensor) Softmax(dim int) Tensor {
	return t.apply(ttir.Softmax, attrs{"dimension": dimAttr(dim), "numericStable": ir.Bool(true)})
}

// LayerNorm gives the last dimension a mean of 0 and a variance of 1, adding epsilon to the variance that it divides by.
// It may be given a weight to multiply by, and after that a bias to add. If they have more dimensions than one, it normalizes as many.
func (t Tensor) LayerNorm(epsilon float64, weightAndBias ...Tensor) Tensor {
	return t.normalize(ttir.LayerNorm, epsilon, weightAndBias)
}

// RMSNorm is like [Tensor.LayerNorm], but divides by the root of the mean square and subtracts no mean.
func (t Tensor) RMSNorm(epsilon float64, weightAndBias ...Tensor) Tensor {
	return t.normalize(ttir.RMSNorm, epsilon, weightAndBias)
}

func (t Tensor) normalize(def *ir.OpDef, epsilon float64, weightAndBias []Tensor) Tensor {
	affine, shape, rank := make(operands, 2), t.Shape(), 1
	if len(weightAndBias) > len(affine) {
		return t.graph.use().fail(diag.BadOperand, "a norm takes a weight and a bias at most, not %d tensors", len(weightAndBias))
	}
	for i := range weightAndBias {
		affine[i], rank = &weightAndBias[i], len(weightAndBias[0].Shape())
	}
	normalized := denseAttr(ir.I64, shape[max(len(shape)-rank, 0):])
	return t.apply(def, attrs{"normalized_shape": normalized, "epsilon": float32Attr(epsilon)}, affine...)
}
