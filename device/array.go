package device

import (
	"slices"

	"github.com/samber/lo"
)

// Array is a row-major array on the host, of floating-point numbers or of integers.
type Array struct {
	shape  []int
	floats []float32
	ints   []int64
}

// Arrays are a program's inputs or outputs, by buffer name.
type Arrays map[string]Array

// Element is a Go type that an Array can be made of.
type Element interface {
	float32 | float64 | int | int32 | int64 | uint8 | uint16 | uint32
}

// NewArray views data as an array of this shape. It keeps a []float32 without copying it.
// A run converts the elements to its buffer's format, and refuses an array whose data does not fill its shape.
func NewArray[T Element](data []T, shape ...int) Array {
	a := Array{shape: slices.Clone(shape)}
	switch typed := any(data).(type) {
	case []float32:
		a.floats = typed
	case []float64:
		a.floats = convert[float32](typed)
	default:
		a.ints = convert[int64](data)
	}
	return a
}

func convert[To, From Element](data []From) []To {
	return lo.Map(data, func(x From, _ int) To { return To(x) })
}

// Shape is the size of each dimension.
func (a Array) Shape() []int { return slices.Clone(a.shape) }

// Len is the number of elements.
func (a Array) Len() int { return len(a.floats) + len(a.ints) }

// IsInteger reports whether the array holds integers.
func (a Array) IsInteger() bool { return a.ints != nil }

// Float32s is the elements: the array's own memory if it holds floating-point numbers.
func (a Array) Float32s() []float32 {
	if a.IsInteger() {
		return convert[float32](a.ints)
	}
	return a.floats
}

// Int64s is the elements: the array's own memory if it holds integers.
func (a Array) Int64s() []int64 {
	if a.IsInteger() {
		return a.ints
	}
	return convert[int64](a.floats)
}
