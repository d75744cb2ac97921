package ir

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// Dense is a constant tensor of integers or floating-point numbers.
type Dense struct {
	Type Tensor
	Data string // the elements in row-major order, little-endian; just one if all are alike
}

// DenseFloats makes a constant of a floating-point tensor type, from all its elements or from one. It rounds to nearest.
func DenseFloats(t Tensor, values ...float32) Dense {
	return newDense(t, len(values), func(i int) uint64 { return floatBits(float64(values[i]), t.Element) })
}

// DenseInts makes a constant of an integer tensor type, from all its elements or from one.
func DenseInts(t Tensor, values ...int64) Dense {
	return newDense(t, len(values), func(i int) uint64 { return uint64(values[i]) })
}

func newDense(t Tensor, n int, bits func(int) uint64) Dense {
	size := elementBytes(t.Element)
	data := make([]byte, 0, n*size+8)
	for i := range n {
		data = binary.LittleEndian.AppendUint64(data, bits(i))[:(i+1)*size]
	}
	return Dense{t, string(data)}
}

func elementBytes(t Type) int { return max(Width(t)/8, 1) }

// IsSplat reports whether the constant is one element, repeated.
func (d Dense) IsSplat() bool { return len(d.Data) == elementBytes(d.Type.Element) }

// Float32s is every element.
func (d Dense) Float32s() []float32 { return elementsOf[float32](d) }

// Int64s is every element.
func (d Dense) Int64s() []int64 { return elementsOf[int64](d) }

func elementsOf[T float32 | int64](d Dense) []T {
	t, size := d.Type.Element, elementBytes(d.Type.Element)
	values, float := make([]T, len(d.Data)/size), IsFloat(t)
	for i := range values {
		if bits := d.bits(i, size); float {
			values[i] = T(floatFromBits(bits, t))
		} else {
			values[i] = T(intFromBits(bits, t))
		}
	}
	if d.IsSplat() {
		return slices.Repeat(values, d.Type.Shape.Elements())
	}
	return values
}

func (d Dense) bits(i, size int) uint64 {
	var word [8]byte
	copy(word[:size], d.Data[i*size:])
	return binary.LittleEndian.Uint64(word[:])
}

func (d Dense) String() string {
	t := d.Type.Element
	var text string
	switch {
	case d.IsSplat() && IsFloat(t):
		text = Float{floatFromBits(d.bits(0, len(d.Data)), t), t}.Literal()
	case d.IsSplat():
		text = strconv.FormatInt(intFromBits(d.bits(0, len(d.Data)), t), 10)
	case t == I1: // MLIR's releases disagree on how these are packed
		text = nestedList(d.Int64s(), d.Type.Shape.Dims())
	case d.Data != "":
		text = `"0x` + hex.EncodeToString([]byte(d.Data)) + `"`
	}
	return "dense<" + text + "> : " + d.Type.String()
}

func nestedList(values []int64, dims []int) string {
	if len(dims) == 0 {
		return strconv.FormatInt(values[0], 10)
	}
	var items []string
	for part := range slices.Chunk(values, max(len(values)/max(dims[0], 1), 1)) {
		items = append(items, nestedList(part, dims[1:]))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func intFromBits(bits uint64, t Type) int64 {
	if unused := 64 - Width(t); t != I1 && !strings.HasPrefix(t.String(), "u") {
		return int64(bits) << unused >> unused
	}
	return int64(bits)
}
