package arrayfile

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
)

const (
	npyMagic = "\x93NUMPY"
	npyAlign = 64
	// maxUnzipped bounds the arrays of a .npz file together, since a small file can stand for any size.
	maxUnzipped = 16 << 30
)

var npyTypes = map[string]safetensors.DType{
	"b1": safetensors.BOOL, "f2": safetensors.F16, "f4": safetensors.F32, "f8": safetensors.F64,
	"i1": safetensors.I8, "i2": safetensors.I16, "i4": safetensors.I32, "i8": safetensors.I64,
	"u1": safetensors.U8, "u2": safetensors.U16, "u4": safetensors.U32, "u8": safetensors.U64,
}

func decodeNPY(file []byte) (device.Array, error) {
	header, data, err := splitNPY(file)
	if err != nil {
		return device.Array{}, err
	}
	descr, order := entry(header, "descr", `["']([^"']*)["']`), entry(header, "fortran_order", `(True|False)`)
	dtype, known := npyTypes[strings.TrimLeft(descr, "<>|=")]
	shape, err := parseShape(entry(header, "shape", `(\([^)]*\))`))
	switch elements, fits := elementsIn(shape); {
	case !known:
		return device.Array{}, fmt.Errorf("its elements are not plain real numbers: the header is %.200q", strings.TrimSpace(header))
	case err != nil || order == "" || !fits:
		return device.Array{}, fmt.Errorf("its header is damaged: %.200q", strings.TrimSpace(header))
	case len(data) != elements*int(dtype.Size()):
		return device.Array{}, fmt.Errorf("it has %d bytes of data, but shape %v of %s needs %d", len(data), shape, descr, elements*int(dtype.Size()))
	}
	if order == "True" {
		data = toRowMajor(data, shape, int(dtype.Size()))
	}
	if descr[0] == '>' {
		data = slices.Clone(data)
		for element := range slices.Chunk(data, int(dtype.Size())) {
			slices.Reverse(element)
		}
	}
	return toArray(dtype, data, shape)
}

func splitNPY(file []byte) (header string, data []byte, err error) {
	const versionAt, lengthAt = len(npyMagic), len(npyMagic) + 2
	cut := errors.New("it ends inside its header")
	if len(file) < lengthAt+4 || !bytes.HasPrefix(file, []byte(npyMagic)) {
		return "", nil, cut
	}
	length, rest := uint64(binary.LittleEndian.Uint32(file[lengthAt:])), file[lengthAt+4:]
	switch version := file[versionAt]; version {
	case 1:
		length, rest = length&0xffff, file[lengthAt+2:]
	case 2, 3:
	default:
		return "", nil, fmt.Errorf("version %d of the .npy format is not supported", version)
	}
	if length > uint64(len(rest)) {
		return "", nil, cut
	}
	return string(rest[:length]), rest[length:], nil
}

// entry finds a value in the header, which is a Python dictionary.
func entry(header, key, pattern string) string {
	match := regexp.MustCompile(`["']` + key + `["']\s*:\s*` + pattern).FindStringSubmatch(header)
	return lo.LastOrEmpty(match)
}

func parseShape(tuple string) (shape []int, err error) {
	if tuple == "" {
		return nil, errors.New("no shape")
	}
	for _, size := range strings.FieldsFunc(tuple, func(r rune) bool { return strings.ContainsRune("(), L", r) }) { // Python 2 wrote 3L
		n, err := strconv.Atoi(size)
		if err != nil {
			return nil, err
		}
		shape = append(shape, n)
	}
	return shape, nil
}

// toRowMajor reorders elements whose first index changes fastest.
func toRowMajor(data []byte, shape []int, size int) []byte {
	if shape = lo.Without(shape, 1); len(shape) < 2 || len(data) == 0 {
		return data
	}
	ordered := make([]byte, 0, len(data))
	var walk func(shape []int, from, stride int)
	walk = func(shape []int, from, stride int) {
		for i := range shape[0] {
			if at := from + i*stride; len(shape) == 1 {
				ordered = append(ordered, data[at:at+size]...)
			} else {
				walk(shape[1:], at, stride*shape[0])
			}
		}
	}
	walk(shape, 0, size)
	return ordered
}

func encodeNPY(w io.Writer, array device.Array) error {
	dtype, data := fromArray(array)
	descr, _ := lo.FindKey(npyTypes, dtype)
	var sizes strings.Builder
	for _, n := range array.Shape() {
		fmt.Fprintf(&sizes, "%d, ", n)
	}
	header := fmt.Sprintf("{'descr': '<%s', 'fortran_order': False, 'shape': (%s), }", descr, sizes.String())
	start := []byte(npyMagic + "\x01\x00")
	header += strings.Repeat(" ", npyAlign-1-(len(start)+2+len(header))%npyAlign) + "\n"
	if _, err := w.Write(append(binary.LittleEndian.AppendUint16(start, uint16(len(header))), header...)); err != nil {
		return err
	}
	_, err := w.Write(data)
	return err
}

func decodeNPZ(file []byte) (device.Arrays, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	arrays, room := device.Arrays{}, uint64(maxUnzipped)
	for _, member := range archive.File {
		name, isArray := strings.CutSuffix(member.Name, ".npy")
		switch {
		case !isArray:
			return nil, fmt.Errorf("it holds %q, which is not an array: save a PyTorch checkpoint as safetensors", member.Name)
		case member.UncompressedSize64 > room:
			return nil, fmt.Errorf("its arrays are larger than the limit of %d GiB", maxUnzipped>>30)
		}
		room -= member.UncompressedSize64
		if arrays[name], err = decodeMember(member); err != nil {
			return nil, fmt.Errorf("array %q: %w", name, err)
		}
	}
	return arrays, nil
}

func decodeMember(member *zip.File) (device.Array, error) {
	r, err := member.Open()
	if err != nil {
		return device.Array{}, err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err != nil {
		return device.Array{}, err
	}
	return decodeNPY(data)
}

func encodeNPZ(w io.Writer, arrays device.Arrays) error {
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(arrays)) {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name + ".npy", Method: zip.Store})
		if err == nil {
			err = encodeNPY(member, arrays[name])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
