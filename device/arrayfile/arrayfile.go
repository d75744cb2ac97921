// Package arrayfile reads and writes host arrays as NumPy's .npy and .npz files, and as safetensors.
//
// Floating-point numbers of any width and integers of any width, in either byte order and in C or
// Fortran order, load as the same row-major array. Half and bfloat16 numbers widen to float32.
package arrayfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/internal/atomicfile"
)

// Load reads the arrays in a file. The one array of a .npy file is named after the file, less its extension.
func Load(path string) (device.Arrays, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, data)
}

// Decode is Load for a file's contents, which tell the format. The arrays do not share their memory.
func Decode(name string, data []byte) (arrays device.Arrays, err error) {
	switch {
	case bytes.HasPrefix(data, []byte(npyMagic)):
		var array device.Array
		array, err = decodeNPY(data)
		arrays = device.Arrays{strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)): array}
	case isSafetensors(data):
		arrays, err = decodeSafetensors(data)
	case bytes.HasPrefix(data, []byte("PK")):
		arrays, err = decodeNPZ(data)
	default:
		return nil, fmt.Errorf("%s is not a .npy, .npz or safetensors file", name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return arrays, nil
}

// Save writes arrays in the format that the path's extension names: .npy, which holds just one, .npz or .safetensors.
// If it fails, a file that was there stays as it was.
func Save(path string, arrays device.Arrays) error {
	return atomicfile.Write(path, func(w io.Writer) error { return Encode(w, path, arrays) })
}

// Encode writes what Save would write to a file of this name.
func Encode(w io.Writer, name string, arrays device.Arrays) error {
	for key, array := range arrays {
		if n, ok := elementsIn(array.Shape()); !ok || n != array.Len() {
			return fmt.Errorf("%s: array %q has %d elements, which do not fill its shape %v", name, key, array.Len(), array.Shape())
		}
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".safetensors":
		return encodeSafetensors(w, arrays)
	case ".npz":
		return encodeNPZ(w, arrays)
	case ".npy":
		for _, array := range arrays {
			if len(arrays) == 1 {
				return encodeNPY(w, array)
			}
		}
		return fmt.Errorf("%s: a .npy file holds one array, not %d: use .npz or .safetensors", name, len(arrays))
	}
	return fmt.Errorf("%s: the name must end in .npy, .npz or .safetensors", name)
}
