// Package graphtest judges compiled graphs. It has an evaluator in float64 that shares no arithmetic or indexing
// with the compiler, and seeded random graphs to feed both.
//
// The evaluator carries a bound beside each value: how far a correct device may be from it, given the roundings
// so far. So a test needs no tolerance of its own, and whatever should be exact must be.
package graphtest

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects/ttir"
)

// Number is a true value, and the most that a correct device may differ from it.
type Number struct{ Value, Bound float64 }

// Tensor is a row-major array of numbers.
type Tensor struct {
	Shape   ttir.Shape
	Numbers []Number
}

// Results are a graph's outputs, by name.
type Results map[string]Tensor

// Check reports the first output that is further from its true value than its bound.
func (r Results) Check(outputs device.Arrays) error {
	for name, want := range r {
		got := outputs[name]
		if !slices.Equal(want.Shape.AtRank(1), got.Shape()) {
			return fmt.Errorf("%s has shape %v, not %v", name, got.Shape(), want.Shape)
		}
		values := device.Elements[float64](got)
		for i, at := range indices(want.Shape) {
			if n := want.Numbers[i]; n.isJudged() && values[i] != n.Value && !(math.Abs(values[i]-n.Value) <= n.Bound) {
				return fmt.Errorf("%s%v is %g, not %g ± %.3g", name, at, values[i], n.Value, n.Bound)
			}
		}
	}
	return nil
}

// Sharpness is the share of all outputs whose bound is under a tenth of their tensor's largest magnitude.
// Where it is low, Check proves little.
func (r Results) Sharpness() float64 {
	sharp, all := 0, 0
	for _, t := range r {
		limit := t.largest() / 10
		for _, n := range t.Numbers {
			if all++; n.isJudged() && n.Bound <= limit {
				sharp++
			}
		}
	}
	return float64(sharp) / float64(all)
}

func (n Number) isJudged() bool { return !math.IsNaN(n.Value) && n.Bound < math.Inf(1) }

func (t Tensor) largest() (magnitude float64) {
	for _, n := range t.Numbers {
		if x := math.Abs(n.Value); x > magnitude && x < math.Inf(1) {
			magnitude = x
		}
	}
	return magnitude
}

// indices visits each position of a shape in row-major order. It reuses the slice.
func indices(shape ttir.Shape) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		at := make([]int, len(shape))
		for i := range shape.Elements() {
			if !yield(i, at) {
				return
			}
			for axis := len(at) - 1; axis >= 0; axis-- {
				if at[axis]++; at[axis] < shape[axis] {
					break
				}
				at[axis] = 0
			}
		}
	}
}

func generate(shape ttir.Shape, element func(at []int) Number) Tensor {
	t := Tensor{shape, make([]Number, shape.Elements())}
	for i, at := range indices(shape) {
		t.Numbers[i] = element(at)
	}
	return t
}

func exactly(values []float64, shape ttir.Shape) Tensor {
	t := Tensor{shape, make([]Number, len(values))}
	for i, x := range values {
		t.Numbers[i].Value = x
	}
	return t
}

func scalar(x float64) Tensor { return exactly([]float64{x}, nil) }

// offset finds a position, which may be of a shape that this one broadcasts to.
func (t Tensor) offset(at ...int) (offset int) {
	at = at[len(at)-len(t.Shape):]
	for axis, n := range t.Shape {
		if n > 1 {
			offset = offset*n + at[axis]
		}
	}
	return offset
}

func (t Tensor) at(at ...int) Number { return t.Numbers[t.offset(at...)] }

func (t Tensor) reshaped(shape ...int) Tensor { return Tensor{shape, t.Numbers} }

// moved gives each position the element at the position that source turns it into.
func (t Tensor) moved(shape ttir.Shape, source func(at []int)) Tensor {
	from := make([]int, len(shape))
	return generate(shape, func(at []int) Number {
		copy(from, at)
		source(from)
		return t.at(from...)
	})
}

func (t Tensor) transposed() Tensor {
	n := len(t.Shape)
	if n < 2 {
		return t
	}
	return t.moved(t.Shape.With(n-1, t.Shape[n-2]).With(n-2, t.Shape[n-1]), func(at []int) { at[n-1], at[n-2] = at[n-2], at[n-1] })
}
