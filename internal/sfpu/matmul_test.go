package sfpu_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// The vector unit's code shares a replay buffer and counters with a matmul that is set up only once.
func TestMatmulSurvivesTheVectorUnit(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, target chip.Chip) {
		p := dsl.NewProgram("between", target)
		in, out := p.Input("in", dsl.BF16, 32, 32), p.Output("out", dsl.BF16, 64, 32)
		core := p.On(dsl.Core(0, 0))
		core.CB(0, dsl.BF16, 1)
		core.CB(16, dsl.BF16, 2)
		core.StreamIn(core.Split(1), dsl.Streams{0: in})
		core.StreamOut(core.Split(2), dsl.Streams{16: out})
		core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
			x, products := kernel.CB(0).Consume(1), kernel.CB(16).Produce(2)
			dst.Acquire().MatmulTiles(x, x, 0, 0, 4).CopySlot(4, 0).CopySlot(4, 1).Rand(2, 0, 1).Fill(3, 1)
			dst.GELU(0).Tan(1).Asin(2).Pow(2, 0, 2).Atan2(0, 1, 3).SumWithin(dsl.PerTile, 0).SortRuns(0, 64, dsl.Descending)
			dst.MatmulTiles(x, x, 0, 0, 5).Commit().Wait().Pack(4, products).Pack(5, products).Release()
		}, dsl.FP32Accumulate(), dsl.FullSync())
		program, err := p.Build()
		require.NoError(t, err)
		testenv.OnBackEnds(t, program, device.Arrays{"in": testenv.Random(1, 32, 32)}, true, func(t *testing.T, outputs device.Arrays) {
			products := outputs["out"].Float32s()
			require.NotZero(t, products[0])
			require.Equal(t, products[:tileSize], products[tileSize:])
		})
	})
}
