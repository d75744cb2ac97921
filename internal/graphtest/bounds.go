package graphtest

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttir"
)

// What the device's arithmetic may add to an error, relative to the magnitudes that it works on.
const (
	floatError    = 0x1p-22 // one step in float32
	functionError = 0x1p-15 // exp, tanh, division and their like
	sumError      = 0x1p-17 // of the sum of the terms' magnitudes
	productError  = 0x1p-10 // likewise: the matrix unit aligns products to the largest
	narrowedError = 0x1p-8  // likewise, if it has to shorten its operands too
)

// precisions are each format's significant bits, and the magnitude under which it holds only zero.
var precisions = map[chip.Format]struct {
	bits     int
	smallest float64
}{
	chip.BF16: {8, 0x1p-126}, chip.F16: {11, 0x1p-14}, chip.F32: {24, 0x1p-126}, chip.Bfp8: {6, 0}, chip.Bfp4: {2, 0},
}

// stored widens the bounds by what storing the tensor in a format may lose.
func (t Tensor) stored(format chip.Format) Tensor {
	if format.IsInteger() {
		return t
	}
	p, numbers, largest := precisions[format], slices.Clone(t.Numbers), t.largest()
	unit := math.Ldexp(lo.Ternary(format == chip.BF16, 1.0, 2.0), -p.bits) // only bf16 is sure to round to the nearest
	for i, n := range numbers {
		magnitude := math.Abs(n.Value)
		fraction, _ := math.Frexp(magnitude)
		digits := math.Ldexp(fraction, p.bits)
		switch {
		case format.IsBlock(): // its neighbours set an element's exponent
			numbers[i].Bound += unit * (largest + n.Bound)
		case format == chip.F16 && magnitude+n.Bound > 65504, magnitude+n.Bound > math.MaxFloat32 && !math.IsInf(magnitude, 0):
			numbers[i].Bound = math.Inf(1)
		case n.Bound > 0 || digits != math.Trunc(digits) || magnitude > 0 && magnitude < p.smallest:
			numbers[i].Bound += unit*(magnitude+n.Bound) + p.smallest
		}
	}
	return Tensor{t.Shape, numbers}
}

// function is an elementwise function of up to three arguments.
type function func(x, y, z float64) float64

// apply broadcasts its operands and applies a function, which the device has to within a relative error.
func apply(f function, relative float64, operands ...Tensor) Tensor {
	var shape ttir.Shape
	for _, operand := range operands {
		shape = lo.Must(ttir.BroadcastShapes(shape, operand.Shape))
	}
	return generate(shape, func(at []int) Number {
		var args [3]Number
		for i, operand := range operands {
			args[i] = operand.at(at...)
		}
		n := f.over(args)
		if relative > 0 && !math.IsInf(n.Value, 0) {
			n.Bound += relative * (math.Abs(n.Value) + n.Bound + 0x1p-6)
		}
		return n
	})
}

// over applies the function to the true values, and tries it wherever within their bounds it may be furthest from that.
func (f function) over(args [3]Number) Number {
	n := Number{Value: f(args[0].Value, args[1].Value, args[2].Value)}
	var space [3][4]float64
	for _, x := range args[0].extremes(&space[0]) {
		for _, y := range args[1].extremes(&space[1]) {
			for _, z := range args[2].extremes(&space[2]) {
				if other := f(x, y, z); other != n.Value {
					n.Bound = max(n.Bound, math.Abs(other-n.Value))
				}
			}
		}
	}
	if math.IsNaN(n.Bound) || !args[0].isJudged() || !args[1].isJudged() || !args[2].isJudged() {
		n.Bound = math.Inf(1)
	}
	return n
}

// extremes are the number's middle, its ends and, if it may be that, 0, where functions turn, jump or have poles.
func (n Number) extremes(space *[4]float64) []float64 {
	*space = [4]float64{n.Value, n.Value - n.Bound, n.Value + n.Bound, 0}
	switch {
	case n.Bound == 0:
		return space[:1]
	case math.Abs(n.Value) > n.Bound:
		return space[:3]
	}
	return space[:]
}

func sum(terms []Number) (n Number) {
	for _, term := range terms {
		n.Value += term.Value
		n.Bound += term.Bound + sumError*math.Abs(term.Value)
	}
	return n
}

func maximum(terms []Number) Number {
	value, low, high := math.Inf(-1), math.Inf(-1), math.Inf(-1)
	for _, term := range terms {
		value, low, high = max(value, term.Value), max(low, term.Value-term.Bound), max(high, term.Value+term.Bound)
	}
	if low == high {
		return Number{Value: value}
	}
	return Number{value, max(value-low, high-value)}
}

// argMax has the bound that reaches every position whose element may be the largest.
func argMax(terms []Number) Number {
	first := slices.Index(terms, lo.MaxBy(terms, func(a, b Number) bool { return a.Value > b.Value }))
	if first < 0 || !lo.EveryBy(terms, Number.isJudged) {
		return Number{Bound: math.Inf(1)}
	}
	n := Number{Value: float64(first)}
	for i, term := range terms {
		if slack := term.Bound + terms[first].Bound; slack > 0 && terms[first].Value-term.Value <= slack {
			n.Bound = max(n.Bound, math.Abs(float64(i-first)))
		}
	}
	return n
}

// addProduct adds x * y, which the matrix unit has to within a relative error.
func (n *Number) addProduct(x, y Number, relative float64) {
	n.Value += x.Value * y.Value
	exact := math.Abs(x.Value * y.Value)
	n.Bound += (math.Abs(x.Value)+x.Bound)*(math.Abs(y.Value)+y.Bound)*(1+relative) - exact
}
