package kerneltest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/mismatch"
	"github.com/tilewright/tilewright/internal/paging"
)

// Reference computes every output of a program from its inputs, in plain Go.
type Reference func(inputs device.Arrays) device.Arrays

// Elementwise is the reference for one output whose every element is f of those at its place in the named inputs.
// If an input is missing or has another shape than the first, it gives nothing, and Check says so.
func Elementwise(output string, f func(x ...float64) float64, inputs ...string) Reference {
	return func(arrays device.Arrays) device.Arrays {
		var columns [][]float64
		for _, name := range inputs {
			array, given := arrays[name]
			if !given || !slices.Equal(array.Shape(), arrays[inputs[0]].Shape()) {
				return nil
			}
			columns = append(columns, device.Elements[float64](array))
		}
		if columns == nil {
			return nil
		}
		results, x := make([]float64, len(columns[0])), make([]float64, len(columns))
		for i := range results {
			for j, column := range columns {
				x[j] = column[i]
			}
			results[i] = f(x...)
		}
		return device.Arrays{output: device.NewArray(results, arrays[inputs[0]].Shape()...)}
	}
}

// allInputs adds a random array for each input that the caller has not given.
func (s *settings) allInputs(program *device.Program) (device.Arrays, error) {
	inputs, ranges := maps.Clone(s.inputs), maps.Clone(s.ranges)
	for i, buffer := range mismatch.Buffers(program, launch.Input) {
		bounds, given := ranges[buffer.Name]
		delete(ranges, buffer.Name)
		switch {
		case !given:
			bounds = lo.Ternary(buffer.Format.IsInteger(), [2]float64{0, 100}, [2]float64{-1, 1})
		case !(bounds[0] <= bounds[1]):
			return nil, fmt.Errorf("the range of %q, from %v to %v, is empty", buffer.Name, bounds[0], bounds[1])
		}
		if _, given := inputs[buffer.Name]; !given {
			inputs[buffer.Name] = randomArray(rand.New(rand.NewPCG(s.seed, uint64(i))), buffer, bounds[0], bounds[1])
		}
	}
	if len(ranges) > 0 {
		return nil, fmt.Errorf("there is a range for %q, but the program has no such input", slices.Sorted(maps.Keys(ranges)))
	}
	return inputs, nil
}

// randomArray gives numbers that the buffer holds exactly, so that the reference starts from what the device does.
func randomArray(random *rand.Rand, buffer *launch.Buffer, low, high float64) device.Array {
	if buffer.Format.IsInteger() {
		draw := func(int) int64 { return int64(low) + random.Int64N(int64(high)-int64(low)+1) }
		return device.NewArray(lo.Times(buffer.Elements(), draw), buffer.Shape...)
	}
	draw := func(int) float64 { return low + float64((high-low)*random.Float64()) }
	drawn := backend.Elements(device.NewArray(lo.Times(buffer.Elements(), draw), buffer.Shape...), buffer.Format)
	return backend.Array(buffer, paging.Encode(buffer, drawn))
}
