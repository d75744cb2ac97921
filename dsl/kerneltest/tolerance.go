package kerneltest

import (
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/mismatch"
)

// Tolerance is how far an element may be from the reference's: the sum of three parts. The zero value asks for equality.
//
// Unless it is given one, Check asks for equality of integers and of data that is only moved. For arithmetic it
// allows four units in the last place of the coarsest format on the way, be that a CB's, DST's or the matrix unit's
// at its fidelity, and 2% more if the SFPU is used. That much is both Relative and OfTypical.
type Tolerance struct {
	Absolute  float64
	Relative  float64 // times the element's size
	OfTypical float64 // times the root mean square of the output, which covers sums that cancel
}

func (t Tolerance) slack(want device.Array) []float32 {
	values := device.Elements[float64](want)
	isFinite := func(x float64, _ int) bool { return math.Abs(x) <= math.MaxFloat32 }
	typical := math.Sqrt(lo.MeanBy(lo.Filter(values, isFinite), func(x float64) float64 { return x * x }))
	return lo.Map(values, func(x float64, i int) float32 {
		return lo.Ternary(isFinite(x, i), float32(t.Absolute+t.Relative*math.Abs(x)+t.OfTypical*typical), 0)
	})
}

const (
	lastPlaces = 4
	sfpuError  = 0.02
)

func toleranceFor(program *device.Program, output *launch.Buffer) Tolerance {
	plan := program.Code().Plan
	bits, computes := precision(output.Format), false
	for _, kernel := range plan.Kernels {
		if kernel.Thread != chip.Compute {
			continue
		}
		computes = true
		bits = min(bits, computePrecision(kernel))
		for _, cb := range plan.Launches[kernel.Launch].CBs {
			bits = min(bits, precision(cb.Format))
		}
	}
	if !computes || output.Format.IsInteger() {
		return Tolerance{}
	}
	share := math.Ldexp(lastPlaces, -bits)
	if mismatch.UsesSFPU(program) {
		share += sfpuError
	}
	return Tolerance{Relative: share, OfTypical: share}
}

// precision is the significant bits of a format.
func precision(format chip.Format) int {
	return lo.ValueOr(map[chip.Format]int{chip.F16: 11, chip.BF16: 8, chip.Bfp8: 7, chip.Bfp4: 3}, format, 24)
}

// computePrecision is the significant bits that a kernel's DST and matrix unit keep.
func computePrecision(kernel launch.Function) int {
	multiplied := [...]int{chip.LoFi: 5, chip.HiFi2: 7, chip.HiFi3: 9, chip.HiFi4: 10}[kernel.Fidelity]
	if kernel.WideDST {
		return multiplied
	}
	return min(multiplied, precision(chip.BF16))
}
