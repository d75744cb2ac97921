package arrayfile_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
)

// NumPy wrote the files in testdata. Each quarters file holds (arange(24).reshape(2, 3, 4) - 4) / 4.
func TestWidthByteOrderAndFortranOrderReadAlike(t *testing.T) {
	want := lo.Times(24, func(i int) float32 { return float32(i-4) / 4 })
	for _, kind := range []string{"f2", "f4", "f8", "big_f2", "big_f4", "fortran", "v3"} {
		arrays, err := arrayfile.Load("testdata/quarters_" + kind + ".npy")
		require.NoError(t, err)
		require.Equal(t, []int{2, 3, 4}, arrays["quarters_"+kind].Shape(), kind)
		require.Equal(t, want, arrays["quarters_"+kind].Float32s(), kind)
	}
}

func TestNPZ(t *testing.T) {
	arrays, err := arrayfile.Load("testdata/mixed.npz")
	require.NoError(t, err)
	for name, want := range map[string][]int64{"i1": {-1, 2}, "i2": {-1, 2}, "i8": {-1, 2}, "u8": {1, 2}, "flags": {1, 0}} {
		require.True(t, arrays[name].IsInteger(), name)
		require.Equal(t, want, arrays[name].Int64s(), name)
	}
	require.Equal(t, device.NewArray([]float32{7}), arrays["scalar"])
	require.Equal(t, []int{0, 3}, arrays["empty"].Shape())
}

func safetensorsFile(header, data string) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+data...)
}

func TestSafetensorsOfHalves(t *testing.T) {
	arrays, err := arrayfile.Decode("w", safetensorsFile(`{"__metadata__":{"format":"pt"},`+
		`"b":{"dtype":"BF16","shape":[2],"data_offsets":[0,4]},"h":{"dtype":"F16","shape":[],"data_offsets":[4,6]}}  `, "\x80\x3f\x20\xc0\x01\x00"))
	require.NoError(t, err)
	require.Equal(t, []float32{1, -2.5}, arrays["b"].Float32s())
	require.Equal(t, []float32{0x1p-24}, arrays["h"].Float32s())
}

func TestSavedArraysLoadAsTheyWere(t *testing.T) {
	arrays := device.Arrays{
		"f":       device.NewArray([]float32{1, 2, 3, 4, 5, 6}, 2, 3),
		"d":       device.NewArray([]float64{0.1}, 1),
		"a/b \"é": device.NewArray([]int32{-1, 1}, 2),
		"u":       device.NewArray([]uint16{65535}, 1, 1),
		"bytes":   device.NewArray([]uint8{255, 0}, 2),
		"long":    device.NewArray([]int64{1 << 40}, 1),
		"scalar":  device.NewArray([]uint32{1 << 31}),
	}
	for name, want := range map[string]device.Arrays{"all.npz": arrays, "all.safetensors": arrays, "f.npy": {"f": arrays["f"]}} {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, arrayfile.Save(path, want))
		got, err := arrayfile.Load(path)
		require.NoError(t, err, name)
		require.Len(t, got, len(want))
		for key, array := range want {
			require.Equal(t, fmt.Sprint(array), fmt.Sprint(got[key]), key)
		}
	}
}

func TestFailedSaveKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path, one := filepath.Join(dir, "a.npy"), device.NewArray([]float32{1}, 1)
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	require.ErrorContains(t, arrayfile.Save(path, device.Arrays{"a": one, "b": one}), "holds one array, not 2")
	require.ErrorContains(t, arrayfile.Save(path, device.Arrays{"a": device.NewArray([]float32{1}, 2)}), "do not fill")
	require.ErrorContains(t, arrayfile.Save(filepath.Join(dir, "a.csv"), device.Arrays{"a": one}), "must end in")
	require.Equal(t, "old", string(lo.Must(os.ReadFile(path))))
	require.Len(t, lo.Must(os.ReadDir(dir)), 1)
}

func TestBadFilesNameTheirFault(t *testing.T) {
	good := lo.Must(os.ReadFile("testdata/quarters_f4.npy"))
	for want, data := range map[string][]byte{
		"not a .npy, .npz or safetensors": []byte("1,2,3\n"),
		"ends inside its header":          good[:40],
		"has 92 bytes of data":            good[:len(good)-4],
		"<c16":                            lo.Must(os.ReadFile("testdata/complex.npy")),
		"not plain real numbers":          lo.Must(os.ReadFile("testdata/objects.npy")),
		"F8_E4M3":                         safetensorsFile(`{"w":{"dtype":"F8_E4M3","shape":[1],"data_offsets":[0,1]}}`, "x"),
		"cut short":                       safetensorsFile(`{"w":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}`, "x"),
	} {
		_, err := arrayfile.Decode("bad.npy", data)
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "bad.npy")
	}
}

func FuzzDecode(f *testing.F) {
	for _, path := range lo.Must(filepath.Glob("testdata/*.np?")) {
		f.Add(lo.Must(os.ReadFile(path)))
	}
	f.Add(safetensorsFile(`{"w":{"dtype":"F16","shape":[1,1],"data_offsets":[0,2]}}`, "xx"))
	f.Fuzz(func(t *testing.T, data []byte) {
		arrays, _ := arrayfile.Decode("fuzz", data)
		for _, array := range arrays {
			require.Equal(t, lo.Reduce(array.Shape(), func(n, size, _ int) int { return n * size }, 1), array.Len())
		}
	})
}

func Example() {
	dir, _ := os.MkdirTemp("", "arrays")
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "weights.safetensors")

	if err := arrayfile.Save(path, device.Arrays{"bias": device.NewArray([]float32{0.5, -1}, 2)}); err != nil {
		fmt.Println(err)
	}
	weights, err := arrayfile.Load(path)
	fmt.Println(weights["bias"].Float32s(), err)
	// Output: [0.5 -1] <nil>
}
