package enginetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest"
)

// oneCase is a program whose kernel makes one tile, with all its CBs in one format.
func oneCase(format dsl.Format, run func(r rig)) *dsl.Program {
	return config{a: format, b: format, out: format}.program(dsl.Wormhole, []engineCase{{tiles: 1, run: run}})
}

func TestMisuseIsRefusedAtItsLine(t *testing.T) {
	for _, c := range []struct {
		rule   diag.Rule
		line   string
		format dsl.Format
		run    func(r rig)
	}{
		{diag.BadOperand, "BroadcastTile(0,", dsl.BF16, func(r rig) { r.section(1, func() { r.BroadcastTile(0, r.a, 0, 0) }) }},
		{diag.BadCount, "BlockProduct{})", dsl.BF16, func(r rig) { r.section(1, func() { r.MatmulBlock(r.a, r.b, 0, 0, 0, dsl.BlockProduct{}) }) }},
		{diag.DSTCapacity, "CopyBlock(r.a, 0, 6", dsl.BF16, func(r rig) { r.section(1, func() { r.CopyTile(r.a, 0, 0).CopyBlock(r.a, 0, 6, 3) }) }},
		{diag.OutOfBounds, "Inner: 5", dsl.BF16, func(r rig) {
			r.section(1, func() { r.MatmulBlock(r.a, r.b, 0, 0, 0, dsl.BlockProduct{Rows: 1, Inner: 5, Cols: 1}) })
		}},
		{diag.Unsupported, "ReduceSum(dsl.PerRow", dsl.BF16, func(r rig) {
			r.section(1, func() { r.CopyTile(r.a, 0, 0).ReduceSum(dsl.PerRow, r.a, r.ones, 0, 0, 0) })
		}},
		{diag.Unsupported, "ReduceMax(dsl.PerTile", dsl.F16, func(r rig) { r.section(1, func() { r.ReduceMax(dsl.PerTile, r.a, r.ones, 0, 0, 0) }) }},
		{diag.Unsupported, "Tilize(r.a,", dsl.Bfp8, func(r rig) { r.Tilize(r.a, r.out, 1, 1) }},
		{diag.Unsupported, "WriteIndices", dsl.F16, func(r rig) { r.WriteIndices(r.a).Store(r.out, r.a.Tile(0)) }},
		{diag.Unsupported, "Store(r.out, r.b", dsl.Bfp8, func(r rig) { r.Accumulate(true).Store(r.out, r.b.Tile(0)) }},
		{diag.UnwrittenRead, "Store(r.out, r.ones", dsl.BF16, func(r rig) { r.Accumulate(true).Store(r.out, r.ones.Tile(0)) }},
		{diag.BadCount, "Untilize(r.a,", dsl.BF16, func(r rig) { r.Untilize(r.a, r.out, 1, 0) }},
		{diag.DSTOrder, "Acquire().Tilize", dsl.BF16, func(r rig) { r.Acquire().Tilize(r.b, r.out, 1, 1) }},
		{diag.MissingInit, "CoreX().Add(1)", dsl.BF16, func(r rig) {
			r.Acquire().ReduceSum(dsl.PerColumn, r.a, r.ones, 0, 0, 0).CopyTile(r.a, 0, 1).Commit()
			r.Wait().Pack(r.kernel.CoreX().Add(1), r.out).Release()
		}},
	} {
		t.Run(c.line, func(t *testing.T) { kerneltest.Expect(t, oneCase(c.format, c.run), c.rule, c.line) })
	}
}

func TestWideDSTDoesNotGoBackAsF16(t *testing.T) {
	for line, math := range map[string]func(r rig){
		"MulSlotBy(r.b,":         func(r rig) { r.CopyTile(r.a, 0, 0).MulSlotBy(r.b, 0, 0) },
		"ReduceSum(dsl.PerTile,": func(r rig) { r.ReduceSum(dsl.PerTile, r.a, r.ones, 0, 0, 0) },
	} {
		cases := []engineCase{inDST(line, 1, math, nil)}
		kerneltest.Expect(t, config{a: dsl.F16, b: dsl.F16, out: dsl.F16, options: wide()}.program(dsl.Wormhole, cases), diag.Unsupported, line)
	}
}

func TestMaximumRefusesAScalerOtherThanOne(t *testing.T) {
	program, err := oneCase(dsl.BF16, func(r rig) { r.section(1, func() { r.ReduceMax(dsl.PerRow, r.a, r.scaler, 0, 0, 0) }) }).Build()
	require.NoError(t, err)
	_, err = sim.Run(t.Context(), program, device.Arrays{"a": operand(1), "b": operand(2), "ones": filled(1), "scaler": filled(scale)})
	require.ErrorContains(t, err, "a maximum needs a scaler")
}
