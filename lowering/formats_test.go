package lowering_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
)

type tileMath func(dst *dsl.DST, x, y dsl.CB)

func copyFirst(dst *dsl.DST, x, _ dsl.CB) { dst.CopyTile(x, 0, 0) }
func addBoth(dst *dsl.DST, x, y dsl.CB)   { dst.AddTiles(x, y, 0, 0, 0) }

// inFormats computes one tile, of the last format, from tiles of the first two.
func inFormats(formats [3]dsl.Format, math tileMath, options ...dsl.ComputeOption) *dsl.Program {
	p := dsl.NewProgram("formats", dsl.Wormhole)
	core := p.On(dsl.Core(0, 0))
	for i, format := range formats {
		core.CB(i, format, 1)
	}
	one := core.Split(1)
	core.StreamIn(one, dsl.Streams{0: p.Input("x", formats[0], 1), 1: p.Input("y", formats[1], 1)})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(one) {
			math(dst.Acquire(), kernel.CB(0).Consume(1), kernel.CB(1).Consume(1))
			dst.Commit().Wait().Pack(0, kernel.CB(2).Produce(1)).Release()
		}
	}, options...)
	core.StreamOut(one, dsl.Streams{2: p.Output("z", formats[2], 1)})
	return p
}

func TestFormatsThatDoNotMixAreRefused(t *testing.T) {
	for _, c := range []struct {
		program *dsl.Program
		want    string
	}{
		{inFormats([3]dsl.Format{dsl.F16, dsl.BF16, dsl.F32}, copyFirst), "CB 0 is f16 and CB 1 is bf16"},
		{inFormats([3]dsl.Format{dsl.Bfp8, dsl.Bfp8, dsl.F16}, addBoth), "CB 2 is f16 and CB 1 is bfp_bf8"},
		{inFormats([3]dsl.Format{dsl.Int32, dsl.Int32, dsl.Int32}, addBoth), "CB 0 is si32, but the only integers"},
		{inFormats([3]dsl.Format{dsl.UInt16, dsl.UInt16, dsl.UInt16}, addBoth), "CB 0 is u16, but the only integers"},
		{inFormats([3]dsl.Format{dsl.BF16, dsl.UInt8, dsl.BF16}, addBoth), "CB 1 is u8, but the only integers"},
		{inFormats([3]dsl.Format{dsl.UInt8, dsl.UInt8, dsl.Int32}, func(dst *dsl.DST, x, y dsl.CB) { dst.SubTiles(x, y, 0, 0, 0) }), "to add or multiply"},
		{inFormats([3]dsl.Format{dsl.Int32, dsl.Int32, dsl.Int32}, copyFirst, dsl.NarrowDST()), "asks for a 16-bit DST"},
		{inFormats([3]dsl.Format{dsl.BF16, dsl.BF16, dsl.BF16}, copyFirst, dsl.NarrowDST(), dsl.FP32Accumulate()), "asks for a 16-bit DST"},
		{inFormats([3]dsl.Format{dsl.Int32, dsl.Int32, dsl.Int32}, func(dst *dsl.DST, x, _ dsl.CB) { dst.TransposeTile(x, 0, 0) }), "cannot do it to the si32 of CB 0"},
		{inFormats([3]dsl.Format{dsl.UInt8, dsl.UInt8, dsl.UInt8}, func(dst *dsl.DST, x, _ dsl.CB) { dst.BroadcastTile(dsl.PerRow, x, 0, 0) }), "cannot do it to the u8"},
		{inFormats([3]dsl.Format{dsl.UInt16, dsl.F32, dsl.UInt16}, copyFirst), "cannot hold u16"},
	} {
		_, err := c.program.Build()
		var fault *diag.Diagnostic
		require.ErrorAs(t, err, &fault, c.want)
		require.Equal(t, diag.FormatMismatch, fault.Rule)
		require.Contains(t, fault.Message, c.want)
		require.Contains(t, fault.Pos.String(), "formats_test.go:")
	}
}

func TestFloat32KeepsTheBitsThatTheChipCan(t *testing.T) {
	const x float32 = math.Pi
	cut := func(bits int) float32 { return math.Float32frombits(math.Float32bits(x) >> (24 - bits) << (24 - bits)) }
	singles := [3]dsl.Format{dsl.F32, dsl.F32, dsl.F32}
	for name, c := range map[string]struct {
		program *dsl.Program
		want    float32
		warning string
	}{
		"copied":             {program: inFormats(singles, copyFirst), want: x},
		"added":              {program: inFormats(singles, addBoth), want: cut(11)},
		"narrow":             {program: inFormats(singles, copyFirst, dsl.NarrowDST()), want: cut(8)},
		"copied beside bf16": {program: inFormats([3]dsl.Format{dsl.F32, dsl.BF16, dsl.F32}, copyFirst), want: x},
		"copied beside f16":  {program: inFormats([3]dsl.Format{dsl.F32, dsl.F16, dsl.F32}, copyFirst), want: x},
		"added to f16":       {inFormats([3]dsl.Format{dsl.F32, dsl.F16, dsl.F32}, addBoth), cut(11), "to the range of f16"},
		"copied and added": {program: inFormats(singles, func(dst *dsl.DST, x, y dsl.CB) {
			dst.AddTiles(x, y, 0, 0, 1).CopyTile(x, 0, 0)
		}), want: x},
		"copied and transposed": {inFormats(singles, func(dst *dsl.DST, x, _ dsl.CB) {
			dst.TransposeTile(x, 0, 1).CopyTile(x, 0, 0)
		}), cut(11), "keeps only 11 of the 24 bits"},
	} {
		t.Run(name, func(t *testing.T) {
			program, err := c.program.Build()
			require.NoError(t, err)
			if c.warning == "" {
				require.Empty(t, program.Warnings())
			} else {
				require.ErrorContains(t, program.Warnings(), c.warning)
			}
			result, err := sim.Run(t.Context(), program, device.Arrays{"x": device.NewArray([]float32{x}, 1), "y": device.NewArray([]float32{0}, 1)})
			require.NoError(t, err)
			require.Equal(t, []float32{c.want}, result.Outputs["z"].Float32s())
		})
	}
}

func TestCompletingFormatsIsDoneOnceAndOnlyWhereNeeded(t *testing.T) {
	plain, err := inFormats([3]dsl.Format{dsl.BF16, dsl.Bfp8, dsl.BF16}, addBoth).Build()
	require.NoError(t, err)
	require.NotContains(t, plain.MLIR(), "tw::complete")

	// One CB goes straight to DST and the other to the matrix unit, with no reconfiguration between.
	both, err := inFormats([3]dsl.Format{dsl.F32, dsl.F32, dsl.F32}, func(dst *dsl.DST, x, y dsl.CB) { dst.CopyTile(x, 0, 0).AddTiles(y, y, 0, 0, 1) }).Build()
	require.NoError(t, err)
	require.Contains(t, both.MLIR(), "tw::complete_srca")

	traced := inFormats([3]dsl.Format{dsl.F32, dsl.F16, dsl.F16}, copyFirst)
	mixed, err := traced.Build()
	require.NoError(t, err)
	require.Equal(t, 3, strings.Count(mixed.MLIR(), "tw::complete"))
	again, err := device.Build(mixed.Module())
	require.NoError(t, err)
	require.Equal(t, mixed.MLIR(), again.MLIR())

	module, err := traced.Module()
	require.NoError(t, err)
	plan, err := launch.Read(module)
	require.NoError(t, err)
	for _, kernel := range plan.Kernels {
		require.False(t, kernel.WideDST, "a build must not change what was traced")
	}
}

// Metalium aborts on this even where nothing computes.
func TestF16DoesNotShareACoreWithBF16(t *testing.T) {
	build := func(carrier dsl.Format) error {
		p := dsl.NewProgram("move", dsl.Wormhole)
		core := p.On(dsl.Core(0, 0))
		core.CB(0, carrier, 1)
		core.CB(1, dsl.BF16, 1)
		one := core.Split(1)
		core.StreamIn(one, dsl.Streams{0: p.Input("a", dsl.F16, 1), 1: p.Input("b", dsl.BF16, 1)})
		core.StreamOut(one, dsl.Streams{0: p.Output("c", dsl.F16, 1), 1: p.Output("d", dsl.BF16, 1)})
		_, err := p.Build()
		return err
	}
	var faults diag.List
	require.ErrorAs(t, build(dsl.F16), &faults)
	require.Len(t, faults, 1)
	require.Contains(t, faults[0].Fix, "declared uint16")
	require.NoError(t, build(dsl.UInt16))
}

func TestOptimizingDoesNotChangeWhichCopiesAreExact(t *testing.T) {
	p := dsl.NewProgram("dead", dsl.Wormhole)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.F32, 1)
	core.CB(1, dsl.F32, 1)
	one := core.Split(1)
	core.StreamIn(one, dsl.Streams{0: p.Input("x", dsl.F32, 1)})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x := kernel.CB(0).Consume(1)
		dst.Acquire().CopyTile(x, 0, 0)
		for range kernel.Range(0) {
			dst.TransposeTile(x, 0, 1)
		}
		dst.Commit().Wait().Pack(0, kernel.CB(1).Produce(1)).Release()
	})
	core.StreamOut(one, dsl.Streams{1: p.Output("z", dsl.F32, 1)})
	run := func(program *device.Program, err error) []float32 {
		require.NoError(t, err)
		result, err := sim.Run(t.Context(), program, device.Arrays{"x": device.NewArray([]float32{math.Pi}, 1)})
		require.NoError(t, err)
		return result.Outputs["z"].Float32s()
	}
	optimized, err := p.Build()
	want := run(p.Build(device.Unoptimized()))
	require.Equal(t, want, run(optimized, err))
	require.NotContains(t, optimized.MLIR(), "transpose")
	require.Equal(t, want, run(device.Build(optimized.Module())))
}
