package main

import (
	"testing"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest"
)

func TestSquare(t *testing.T) {
	want := kerneltest.Elementwise("y", func(x ...float64) float64 { return x[0] * x[0] }, "x")
	space := kerneltest.Space{Formats: []dsl.Format{dsl.BF16, dsl.F32}, Grids: [][2]int{{3, 2}}}
	kerneltest.Sweep(t, space, func(t *testing.T, at kerneltest.Point) {
		kerneltest.Check(t, square(at.Chip, at.Format, at.Rows, at.Cols), want, kerneltest.SimOnly())
	})
}
