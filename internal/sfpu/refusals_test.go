package sfpu_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest"
)

// onOneTile copies a tile to slots 0 to 3, and packs slot 0 after some ops.
func onOneTile(in, out dsl.Format, ops func(dst *dsl.DST, x dsl.CB)) *dsl.Program {
	p := dsl.NewProgram("one", dsl.Wormhole)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, in, 1)
	core.CB(16, out, 1)
	core.StreamIn(core.Split(1), dsl.Streams{0: p.Input("in", in, 32, 32)})
	core.StreamOut(core.Split(1), dsl.Streams{16: p.Output("out", out, 32, 32)})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x := kernel.CB(0).Consume(1)
		dst.Acquire()
		for slot := range kernel.Range(4) {
			dst.CopyTile(x, 0, slot)
		}
		ops(dst, x)
		dst.Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
	})
	return p
}

func TestRefusals(t *testing.T) {
	const mismatch = diag.FormatMismatch
	for _, c := range []struct {
		in, out       dsl.Format
		rule          diag.Rule
		line, message string
		ops           func(dst *dsl.DST, x dsl.CB)
	}{
		{dsl.Int32, dsl.Int32, mismatch, "Exp(", "takes floating-point numbers here, but DST slot 0 holds int32s", func(d *dsl.DST, _ dsl.CB) { d.Exp(0) }},
		{dsl.BF16, dsl.BF16, mismatch, "AddInt(", "takes integers", func(d *dsl.DST, _ dsl.CB) { d.AddInt(0, 1, 0) }},
		{dsl.UInt32, dsl.UInt32, mismatch, "MaxInt(", "takes signed integers", func(d *dsl.DST, _ dsl.CB) { d.FillInt(2, 1).And(1, 2, 2).MaxInt(2, 2, 0) }},
		{dsl.F32, dsl.F32, mismatch, "Where(", "slot 2 holds integers", func(d *dsl.DST, _ dsl.CB) { d.FillInt(3, 1).CopySlot(3, 2).Where(0, 1, 2, 0) }},
		{dsl.Int32, dsl.F32, mismatch, "Pack(", "holds int32s", func(d *dsl.DST, _ dsl.CB) { d.NegInt(0) }},
		{dsl.F32, dsl.Int32, mismatch, "Pack(", "holds floating-point numbers", func(d *dsl.DST, _ dsl.CB) { d.Floor(0) }},
		{dsl.BF16, dsl.BF16, mismatch, "MatmulTiles(", "holds integers", func(d *dsl.DST, x dsl.CB) { d.FillInt(0, 1).MatmulTiles(x, x, 0, 0, 0) }},
		{dsl.UInt32, dsl.F32, mismatch, "Typecast(", "takes si32", func(d *dsl.DST, _ dsl.CB) { d.Typecast(0, dsl.Int32, dsl.F32) }},
		{dsl.BF16, dsl.BF16, mismatch, "Typecast(", "16-bit DST", func(d *dsl.DST, _ dsl.CB) { d.Typecast(0, dsl.BF16, dsl.F16) }},
		{dsl.BF16, dsl.BF16, diag.BadOperand, "Typecast(", "between two formats", func(d *dsl.DST, _ dsl.CB) { d.Typecast(0, dsl.BF16, 0) }},
		{dsl.Int32, dsl.Int32, mismatch, "SumWithin(", "holds int32s", func(d *dsl.DST, _ dsl.CB) { d.SumWithin(dsl.PerRow, 0) }},
		{dsl.Int32, dsl.Int32, mismatch, "SortRuns(", "holds int32s", func(d *dsl.DST, _ dsl.CB) { d.SortRuns(0, 64, dsl.Descending) }},
		{dsl.BF16, dsl.BF16, mismatch, "SortRuns(", "slot 3 holds integers", func(d *dsl.DST, _ dsl.CB) { d.FillInt(3, 0).SortRuns(0, 8, dsl.Descending) }},
		{dsl.BF16, dsl.BF16, diag.BadCount, "SortRuns(", "power of two", func(d *dsl.DST, _ dsl.CB) { d.SortRuns(0, 12, dsl.Descending) }},
		{dsl.BF16, dsl.BF16, diag.BadCount, "MergeRuns(", "not 5", func(d *dsl.DST, _ dsl.CB) { d.MergeRuns(0, 0, 5) }},
		{dsl.F32, dsl.F32, diag.DSTCapacity, "MergeRuns(", "no DST slot 4", func(d *dsl.DST, _ dsl.CB) { d.MergeRuns(1, 0, 8) }},
		{dsl.BF16, dsl.BF16, diag.BadOperand, "ArgMax(", "share a slot", func(d *dsl.DST, _ dsl.CB) { d.ArgMax(0, 1, dsl.ArgMaxOptions{Chunk: 0}) }},
		{dsl.BF16, dsl.BF16, diag.Unsupported, "ArgMax(", "not 33", func(d *dsl.DST, _ dsl.CB) { d.ArgMax(0, 1, dsl.ArgMaxOptions{Rows: 33}) }},
		{dsl.BF16, dsl.BF16, diag.BadOperand, "SumWithin(", "grain", func(d *dsl.DST, _ dsl.CB) { d.SumWithin(0, 0) }},
		{dsl.BF16, dsl.BF16, diag.BadOperand, "Fill(", "does not fit", func(d *dsl.DST, _ dsl.CB) { d.Fill(0, 1e39) }},
		{dsl.BF16, dsl.BF16, diag.BadOperand, "Clamp(", "not string", func(d *dsl.DST, _ dsl.CB) { d.Clamp(0, "low", 1) }},
		{dsl.Int32, dsl.Int32, diag.BadOperand, "FillInt(", "not float64", func(d *dsl.DST, _ dsl.CB) { d.FillInt(0, 1.5) }},
		{dsl.BF16, dsl.BF16, diag.DSTUnwritten, "Tanh(", "slot 5", func(d *dsl.DST, _ dsl.CB) { d.Tanh(5) }},
		{dsl.BF16, dsl.BF16, diag.Unsupported, "MaxWithin(", "only a value per row", func(d *dsl.DST, x dsl.CB) {
			d.ReduceSum(dsl.PerRow, x, x, 0, 0, 4).MaxWithin(dsl.PerRow, 4)
		}},
	} {
		t.Run(c.line, func(t *testing.T) {
			require.Contains(t, kerneltest.Expect(t, onOneTile(c.in, c.out, c.ops), c.rule, c.line).Message, c.message)
		})
	}
}

func TestOpsNameTheFormatOfTheChosenDST(t *testing.T) {
	program, err := onOneTile(dsl.Int32, dsl.Int32, func(d *dsl.DST, _ dsl.CB) { d.MulInt(0, 1, 0) }).Build()
	require.NoError(t, err)
	require.Regexp(t, `mul_int_tile_init\(<si32>\).*\n.*mul_int_tile\(.*<si32>\)`, program.MLIR())
}
