package bench

import (
	"math/rand/v2"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
)

func randomIntegers[T int32 | uint32 | uint16 | uint8](rows, cols int) device.Arrays {
	random := rand.New(rand.NewPCG(1, 2))
	array := func() device.Array {
		return device.NewArray(lo.Times(rows*cols, func(int) T { return T(random.Uint32()) }), rows, cols)
	}
	return device.Arrays{"a": array(), "b": array()}
}

// BenchmarkFormats streams two arrays of each format through the matrix unit: the cheapest work there is, so the ratio is at its lowest.
func BenchmarkFormats(b *testing.B) {
	const rows, cols = 1500, 1400
	ops := map[string]func(dst *dsl.DST, x, y dsl.CB){
		"copy":   func(dst *dsl.DST, x, y dsl.CB) { dst.CopyTile(x, 0, 0).CopyTile(y, 0, 1) },
		"add":    func(dst *dsl.DST, x, y dsl.CB) { dst.AddTiles(x, y, 0, 0, 0) },
		"mul":    func(dst *dsl.DST, x, y dsl.CB) { dst.MulTiles(x, y, 0, 0, 0) },
		"matmul": func(dst *dsl.DST, x, y dsl.CB) { dst.MatmulTiles(x, y, 0, 0, 0) },
	}
	arithmetic := []string{"add", "mul", "matmul"}
	for _, c := range []struct {
		format dsl.Format
		inputs func(rows, cols int) device.Arrays
		ops    []string
	}{
		{dsl.BF16, randomPair, []string{"copy", "mul"}}, {dsl.F32, randomPair, append(arithmetic, "copy")}, {dsl.F16, randomPair, arithmetic},
		{dsl.Bfp8, randomPair, []string{"add"}}, {dsl.Bfp4, randomPair, []string{"add"}},
		{dsl.Int32, randomIntegers[int32], []string{"copy"}}, {dsl.UInt32, randomIntegers[uint32], []string{"copy"}},
		{dsl.UInt16, randomIntegers[uint16], []string{"copy"}}, {dsl.UInt8, randomIntegers[uint8], append(arithmetic, "copy")},
	} {
		for _, op := range c.ops {
			b.Run(c.format.String()+"-"+op, func(b *testing.B) {
				program, err := pairwise(c.format, c.format, rows, cols, ops[op]).Build()
				require.NoError(b, err)
				besideTTSim(b, program, c.inputs(rows, cols))
			})
		}
	}
}
