package arrayfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/ir"
)

// maxElements bounds one array, so that no size overflows.
const maxElements = 1 << 40

func elementsIn(shape []int) (int, bool) {
	elements, bound := 1, 1.0
	for _, n := range shape {
		if elements, bound = elements*n, bound*float64(max(n, 1)); n < 0 || bound > maxElements {
			return 0, false
		}
	}
	return elements, true
}

// toArray copies little-endian, row-major elements. Both formats' element types are named as safetensors names them.
func toArray(dtype safetensors.DType, data []byte, shape []int) (device.Array, error) {
	switch dtype {
	case safetensors.F64:
		return device.NewArray(read[float64](data), shape...), nil
	case safetensors.F32:
		return device.NewArray(read[float32](data), shape...), nil
	case safetensors.F16:
		return device.NewArray(ir.Dense{Type: ir.Tensor{Shape: ir.NewShape(len(data) / 2), Element: ir.F16}, Data: string(data)}.Float32s(), shape...), nil
	case safetensors.BF16:
		return widen(data, shape, func(bits uint16) float32 { return math.Float32frombits(uint32(bits) << 16) }), nil
	case safetensors.BOOL, safetensors.U8:
		return device.NewArray(slices.Clone(data), shape...), nil
	case safetensors.U16:
		return device.NewArray(read[uint16](data), shape...), nil
	case safetensors.U32:
		return device.NewArray(read[uint32](data), shape...), nil
	case safetensors.I8:
		return widen(data, shape, func(n int8) int32 { return int32(n) }), nil
	case safetensors.I16:
		return widen(data, shape, func(n int16) int32 { return int32(n) }), nil
	case safetensors.I32:
		return device.NewArray(read[int32](data), shape...), nil
	case safetensors.I64, safetensors.U64:
		values := read[int64](data)
		if dtype == safetensors.U64 && lo.Min(values) < 0 {
			return device.Array{}, errors.New("an element is too large for int64")
		}
		return device.NewArray(values, shape...), nil
	}
	return device.Array{}, fmt.Errorf("elements of type %v are not supported", dtype)
}

type stored interface {
	device.Element | int8 | int16
}

func read[T stored](data []byte) []T {
	values := make([]T, len(data)/binary.Size(T(0)))
	_, _ = binary.Decode(data, binary.LittleEndian, values) // there is enough data
	return values
}

func widen[From stored, To device.Element](data []byte, shape []int, convert func(From) To) device.Array {
	return device.NewArray(lo.Map(read[From](data), func(x From, _ int) To { return convert(x) }), shape...)
}

// fromArray gives an array's elements in its own type, little-endian.
func fromArray(a device.Array) (safetensors.DType, []byte) {
	switch {
	case device.Holds[float64](a):
		return safetensors.F64, write[float64](a)
	case device.Holds[int32](a):
		return safetensors.I32, write[int32](a)
	case device.Holds[uint32](a):
		return safetensors.U32, write[uint32](a)
	case device.Holds[uint16](a):
		return safetensors.U16, write[uint16](a)
	case device.Holds[uint8](a):
		return safetensors.U8, write[uint8](a)
	case a.IsInteger():
		return safetensors.I64, write[int64](a)
	}
	return safetensors.F32, write[float32](a)
}

func write[T device.Element](a device.Array) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, device.Elements[T](a)) // T has a fixed size
	return data
}
