package backend

import (
	"maps"
	"math"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/paging"
	"github.com/tilewright/tilewright/internal/tile"
)

// integerFormat is how an integer format is held on the host.
type integerFormat struct {
	low, high int64
	isNative  func(device.Array) bool
	bytes     func(device.Array) []byte
	array     func(bytes []byte, shape []int) device.Array
}

func heldAs[T int32 | uint32 | uint16 | uint8](low, high int64) integerFormat {
	return integerFormat{
		low: low, high: high, isNative: device.Holds[T],
		bytes: func(a device.Array) []byte { return tile.View[byte](device.Elements[T](a)) },
		array: func(bytes []byte, shape []int) device.Array { return device.NewArray(tile.View[T](bytes), shape...) },
	}
}

var integerFormats = map[chip.Format]integerFormat{
	chip.Int32:  heldAs[int32](math.MinInt32, math.MaxInt32),
	chip.UInt32: heldAs[uint32](0, math.MaxUint32),
	chip.UInt16: heldAs[uint16](0, math.MaxUint16),
	chip.UInt8:  heldAs[uint8](0, math.MaxUint8),
}

// Elements is an array's elements as a buffer of this format takes them.
func Elements(array device.Array, format chip.Format) paging.Elements {
	if format.IsInteger() {
		return paging.Elements{Ints: integerFormats[format].bytes(array)}
	}
	return paging.Elements{Floats: array.Float32s()}
}

// Array is what a buffer's pages hold.
func Array(buffer *launch.Buffer, pages []byte) device.Array {
	return arrayOf(buffer, paging.Decode(buffer, pages))
}

func arrayOf(buffer *launch.Buffer, elements paging.Elements) device.Array {
	if buffer.Format.IsInteger() {
		return integerFormats[buffer.Format].array(elements.Ints, buffer.Shape)
	}
	return device.NewArray(elements.Floats, buffer.Shape...)
}

func checkInputs(plan *launch.Plan, inputs device.Arrays, pos diag.Pos) (faults diag.List) {
	var names []string
	for i := range plan.Buffers {
		if buffer := &plan.Buffers[i]; buffer.Role == launch.Input {
			names = append(names, buffer.Name)
			array, given := inputs[buffer.Name]
			fault := diag.New(diag.BadArray, pos, "input %q is missing", buffer.Name)
			if given {
				fault = CheckArray(array, buffer, pos)
			}
			if fault != nil {
				faults = append(faults, fault.WithNote(buffer.Pos, "declared here"))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if !slices.Contains(names, name) {
			faults.Addf(diag.BadArray, pos, "the program has no input %q: its inputs are %q", name, names)
		}
	}
	return faults
}

// CheckArray reports why an array cannot fill a buffer, or gives nil.
func CheckArray(array device.Array, buffer *launch.Buffer, pos diag.Pos) *diag.Diagnostic {
	switch {
	case !slices.Equal(array.Shape(), buffer.Shape):
		return diag.New(diag.BadArray, pos, "the array for %q has shape %v, not %v", buffer.Name, array.Shape(), buffer.Shape)
	case array.Len() != buffer.Elements():
		return diag.New(diag.BadArray, pos, "the array for %q has %d elements, but its shape %v needs %d", buffer.Name, array.Len(), buffer.Shape, buffer.Elements())
	case !buffer.Format.IsInteger():
		return nil
	case !array.IsInteger():
		return diag.New(diag.BadArray, pos, "the array for %q holds floating-point numbers, but the buffer is %v", buffer.Name, buffer.Format)
	}
	if format := integerFormats[buffer.Format]; !format.isNative(array) {
		for i, n := range array.Int64s() {
			if n < format.low || n > format.high {
				return diag.New(diag.BadArray, pos, "element %d of %q is %d, which %v cannot hold", i, buffer.Name, n, buffer.Format)
			}
		}
	}
	return nil
}
