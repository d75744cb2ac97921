package backend_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// throughDST copies "in" to "out" by way of the compute engine.
func throughDST(t *testing.T, format dsl.Format, shape ...int) *device.Program {
	t.Helper()
	p := dsl.NewProgram("copy", dsl.Wormhole)
	in, out := p.Input("in", format, shape...), p.Output("out", format, shape...)
	cores := p.On(dsl.Wormhole.Grid())
	cores.CB(0, format, 2)
	cores.CB(1, format, 2)
	tiles := cores.Split(in.Tiles())
	cores.StreamIn(tiles, dsl.Streams{0: in})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(tiles) {
			dst.Acquire().CopyTile(kernel.CB(0).Consume(1), 0, 0).Commit()
			dst.Wait().Pack(0, kernel.CB(1).Produce(1)).Release()
		}
	})
	cores.StreamOut(tiles, dsl.Streams{1: out})
	program, err := p.Build()
	require.NoError(t, err)
	return program
}

func roundTrip[In, Out device.Element](t *testing.T, format dsl.Format, in []In, want []Out) {
	t.Helper()
	result, err := sim.Run(t.Context(), throughDST(t, format, len(in)), device.Arrays{"in": device.NewArray(in, len(in))})
	require.NoError(t, err)
	require.True(t, device.Holds[Out](result.Outputs["out"]), "the type of a %v output", format)
	require.Equal(t, want, device.Elements[Out](result.Outputs["out"]))
}

func TestNumbersComeBackExactly(t *testing.T) {
	roundTrip(t, dsl.Int32, []int{math.MinInt32, -1, 1<<24 + 1, math.MaxInt32}, []int32{math.MinInt32, -1, 1<<24 + 1, math.MaxInt32})
	roundTrip(t, dsl.UInt32, []int64{0, 1<<24 + 1, math.MaxUint32}, []uint32{0, 1<<24 + 1, math.MaxUint32})
	roundTrip(t, dsl.UInt16, []uint16{0, 1, 255, 256, 65535}, []uint16{0, 1, 255, 256, 65535})
	roundTrip(t, dsl.UInt8, []int32{0, 128, 255}, []uint8{0, 128, 255})
	roundTrip(t, dsl.F32, []float64{math.Pi, -1e-38, 3e38}, []float32{math.Pi, -1e-38, 3e38})
	roundTrip(t, dsl.BF16, []uint8{0, 7, 255}, []float32{0, 7, 255})
}

func TestBadArraysAreRefusedAtTheCallersLine(t *testing.T) {
	floats := func(n int, shape ...int) device.Array { return device.NewArray(make([]float32, n), shape...) }
	ints := func(last int64) device.Array { return device.NewArray([]int64{0, 0, 0, 0, 0, last}, 2, 3) }
	for _, c := range []struct {
		format dsl.Format
		inputs device.Arrays
		want   string
	}{
		{dsl.BF16, nil, `input "in" is missing`},
		{dsl.BF16, device.Arrays{"in": floats(6, 2, 3), "out": floats(6, 2, 3)}, `the program has no input "out": its inputs are ["in"]`},
		{dsl.BF16, device.Arrays{"in": floats(6, 3, 2)}, `has shape [3 2], not [2 3]`},
		{dsl.BF16, device.Arrays{"in": floats(6)}, `has shape [], not [2 3]`},
		{dsl.BF16, device.Arrays{"in": {}}, `has shape [], not [2 3]`},
		{dsl.BF16, device.Arrays{"in": floats(5, 2, 3)}, `has 5 elements, but its shape [2 3] needs 6`},
		{dsl.Int32, device.Arrays{"in": floats(6, 2, 3)}, `holds floating-point numbers, but the buffer is si32`},
		{dsl.Int32, device.Arrays{"in": ints(1 << 31)}, `element 5 of "in" is 2147483648, which si32 cannot hold`},
		{dsl.UInt32, device.Arrays{"in": device.NewArray([]int32{0, -1, 0, 0, 0, 0}, 2, 3)}, `element 1 of "in" is -1`},
		{dsl.UInt16, device.Arrays{"in": ints(65536)}, `is 65536, which u16 cannot hold`},
		{dsl.UInt8, device.Arrays{"in": ints(256)}, `is 256, which u8 cannot hold`},
	} {
		program := throughDST(t, c.format, 2, 3)
		_, _, line, _ := runtime.Caller(0)
		_, err := sim.Run(t.Context(), program, c.inputs)
		var fault *diag.Diagnostic
		require.ErrorAs(t, err, &fault, c.want)
		require.Equal(t, diag.BadArray, fault.Rule)
		require.Contains(t, fault.Message, c.want)
		require.Contains(t, fault.Pos.String(), fmt.Sprint("backend_test.go:", line+1))
	}
}

func TestARunLeavesItsInputsAlone(t *testing.T) {
	in := testenv.Random(1, 40, 50)
	before := slices.Clone(in.Float32s())
	result, err := sim.Run(t.Context(), throughDST(t, dsl.F32, 40, 50), device.Arrays{"in": in})
	require.NoError(t, err)
	clear(result.Outputs["out"].Float32s())
	require.Equal(t, before, in.Float32s())
}

// The promise is three times the arrays plus 64 MiB. All that a run allocates is no less than its peak, and
// with far less than 64 MiB to spare, arrays of this size show that the promise holds for larger ones.
func TestPeakMemory(t *testing.T) {
	const rows, cols, spare = 2000, 2100, 4 << 20
	floats := device.NewArray(make([]float32, rows*cols), rows, cols)
	for format, c := range map[chip.Format]struct {
		in   device.Array
		size int
	}{
		dsl.BF16: {floats, 4}, dsl.F32: {floats, 4}, dsl.Bfp4: {floats, 4},
		dsl.Int32: {device.NewArray(make([]int32, rows*cols), rows, cols), 4},
		dsl.UInt8: {device.NewArray(make([]uint8, rows*cols), rows, cols), 1},
	} {
		program := throughDST(t, format, rows, cols)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := sim.Run(t.Context(), program, device.Arrays{"in": c.in})
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		array := rows * cols * c.size
		require.Less(t, array+int(after.TotalAlloc-before.TotalAlloc), 3*2*array+spare, format)
	}
}
