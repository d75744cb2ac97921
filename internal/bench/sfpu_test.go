package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/dsl"
)

// BenchmarkSFPU has ops of each family of the vector unit, on a tile in slot 0 and another in slot 1.
func BenchmarkSFPU(b *testing.B) {
	const rows, cols = 1100, 1300
	floats, integers := []dsl.Format{dsl.BF16, dsl.F32}, []dsl.Format{dsl.Int32}
	for _, c := range []struct {
		name    string
		formats []dsl.Format
		ops     func(dst *dsl.DST)
	}{
		{"add", floats, func(dst *dsl.DST) { dst.Add(0, 1, 0) }},
		{"div", floats, func(dst *dsl.DST) { dst.Div(0, 1, 0) }},
		{"where", floats, func(dst *dsl.DST) { dst.Lt(0, 1, 2).Where(2, 0, 1, 0) }},
		{"exp", floats, func(dst *dsl.DST) { dst.Exp(0) }},
		{"pow", floats, func(dst *dsl.DST) { dst.Abs(0).Pow(0, 1, 0) }},
		{"gelu", floats, func(dst *dsl.DST) { dst.GELU(0) }},
		{"sin", floats, func(dst *dsl.DST) { dst.Sin(0) }},
		{"reduce", floats, func(dst *dsl.DST) { dst.SumWithin(dsl.PerRow, 0).MaxWithin(dsl.PerColumn, 1) }},
		{"argmax", floats, func(dst *dsl.DST) { dst.ArgMax(0, 1, dsl.ArgMaxOptions{}) }},
		{"topk", floats, func(dst *dsl.DST) {
			dst.Fill(2, 0).Fill(3, 1).SortRuns(0, 32, dsl.Descending).MergeRuns(0, 0, 32).RebuildRuns(0, 0, 32, dsl.Descending)
		}},
		{"rand", floats, func(dst *dsl.DST) { dst.Rand(0, 0, 1) }},
		{"bits", integers, func(dst *dsl.DST) { dst.Xor(0, 1, 0) }},
		{"mul", integers, func(dst *dsl.DST) { dst.MulInt(0, 1, 0) }},
		{"typecast", integers, func(dst *dsl.DST) { dst.Typecast(0, dsl.Int32, dsl.F32).Typecast(0, dsl.F32, dsl.Int32) }},
	} {
		for _, format := range c.formats {
			b.Run(format.String()+"-"+c.name, func(b *testing.B) {
				program, err := pairwise(format, format, rows, cols, func(dst *dsl.DST, x, y dsl.CB) { c.ops(dst.CopyTile(x, 0, 0).CopyTile(y, 0, 1)) }).Build()
				require.NoError(b, err)
				inputs := randomPair
				if format.IsInteger() {
					inputs = randomIntegers[int32]
				}
				besideTTSim(b, program, inputs(rows, cols))
			})
		}
	}
}
