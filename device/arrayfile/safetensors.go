package arrayfile

import (
	"errors"
	"fmt"
	"io"

	"github.com/nlpodyssey/safetensors"
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
)

// isSafetensors looks for the JSON header, after its length. The format has no magic number.
func isSafetensors(data []byte) bool {
	return len(data) > 8 && data[7] == 0 && data[8] == '{' && data[5] == 0
}

func decodeSafetensors(file []byte) (device.Arrays, error) {
	tensors, err := safetensors.Deserialize(file)
	if err != nil {
		return nil, fmt.Errorf("it is cut short, damaged, or holds a type that is not supported: %w", err)
	}
	arrays := device.Arrays{}
	for _, tensor := range tensors.Tensors() {
		shape := lo.Map(tensor.TensorView.Shape(), func(n uint64, _ int) int { return int(n) })
		if _, fits := elementsIn(shape); !fits {
			return nil, fmt.Errorf("array %q has an impossible shape", tensor.Name)
		}
		if arrays[tensor.Name], err = toArray(tensor.TensorView.DType(), tensor.TensorView.Data(), shape); err != nil {
			return nil, fmt.Errorf("array %q: %w", tensor.Name, err)
		}
	}
	return arrays, nil
}

func encodeSafetensors(w io.Writer, arrays device.Arrays) error {
	if lo.HasKey(arrays, "__metadata__") {
		return errors.New(`safetensors keeps the name "__metadata__" for itself`)
	}
	return safetensors.SerializeToWriter(lo.MapValues(arrays, func(array device.Array, _ string) view {
		dtype, data := fromArray(array)
		return view{dtype, array.Shape(), data}
	}), nil, w)
}

// view is a safetensors.View. The library's own refuses a scalar.
type view struct {
	dtype safetensors.DType
	shape []int
	data  []byte
}

func (v view) DType() safetensors.DType { return v.dtype }
func (v view) Shape() []uint64          { return lo.Map(v.shape, func(n, _ int) uint64 { return uint64(n) }) }
func (v view) Data() []byte             { return v.data }
func (v view) DataLen() uint64          { return uint64(len(v.data)) }
