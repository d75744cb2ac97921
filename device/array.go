package device

import "slices"

// Array is a row-major array on the host, of floating-point numbers or of integers.
type Array struct {
	shape  []int
	length int
	data   any // a slice of an Element type, or nil
}

// Arrays are a program's inputs or outputs, by buffer name.
type Arrays map[string]Array

// Element is a Go type that an Array can be made of.
type Element interface {
	float32 | float64 | int | int32 | int64 | uint8 | uint16 | uint32
}

// NewArray views data as an array of this shape, without copying it.
//
// A run converts the elements to its buffer's format. It refuses an array whose data does not
// fill its shape, and an integer that an integer format cannot hold.
func NewArray[T Element](data []T, shape ...int) Array {
	return Array{shape: slices.Clone(shape), length: len(data), data: data}
}

// Elements is an array's own memory if it holds a []T, and otherwise a copy, converted as Go converts.
// An output holds the []int32, []uint32, []uint16 or []uint8 of its buffer's integer format, or else a []float32.
func Elements[T Element](a Array) []T {
	switch data := a.data.(type) {
	case []float32:
		return convert[T](data)
	case []float64:
		return convert[T](data)
	case []int:
		return convert[T](data)
	case []int32:
		return convert[T](data)
	case []int64:
		return convert[T](data)
	case []uint8:
		return convert[T](data)
	case []uint16:
		return convert[T](data)
	case []uint32:
		return convert[T](data)
	}
	return nil
}

func convert[To, From Element](data []From) []To {
	if same, ok := any(data).([]To); ok {
		return same
	}
	converted := make([]To, len(data))
	for i, x := range data {
		converted[i] = To(x)
	}
	return converted
}

// Holds reports whether the array's own memory is a []T.
func Holds[T Element](a Array) bool {
	_, ok := a.data.([]T)
	return ok
}

// Shape is the size of each dimension.
func (a Array) Shape() []int { return slices.Clone(a.shape) }

// Len is the number of elements.
func (a Array) Len() int { return a.length }

// IsInteger reports whether the array holds integers.
func (a Array) IsInteger() bool { return a.data != nil && !Holds[float32](a) && !Holds[float64](a) }

// Float32s is the array's [Elements] as float32.
func (a Array) Float32s() []float32 { return Elements[float32](a) }

// Int64s is the array's [Elements] as int64, which holds those of every integer format.
func (a Array) Int64s() []int64 { return Elements[int64](a) }
