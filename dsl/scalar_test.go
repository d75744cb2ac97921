package dsl_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

func TestLoadsAndStores(t *testing.T) {
	const one, minusOne, minusTwo = 0x3f800000, 0xbf800000, 0xc0000000
	words := make([]uint32, 32*32)
	copy(words, []uint32{0x8badf00d, one, minusOne, minusTwo})
	want := make([]int64, 32*32)
	copy(want, []int64{0x8badf00d, 0x8bad, 0xf0, 0xf00d000d, 1, 1, 0, 1, 0})

	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p := dsl.NewProgram("scalars", chip)
		in, out := p.Input("in", dsl.UInt32, 32, 32), p.Output("out", dsl.UInt32, 32, 32)
		core := p.On(dsl.Core(1, 1))
		first, second := core.Scratch(4096), core.Scratch(4096)
		core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			from, to := kernel.Addr(first), kernel.Addr(second)
			noc.ReadTile(in, 0, from).Zero(to, 4096).ReadBarrier()
			to.Store32(from.Load32())
			to.Add(4).Store32(from.Add(2).Load16())
			to.Add(8).Store32(from.Add(1).Load8())
			to.Add(12).Store8(from.Load32())
			to.Add(14).Store16(from.Load32())
			for i, greater := range []dsl.Cond{
				from.Add(4).Load32().GtF32(minusOne), from.Add(8).Load32().GtF32(minusTwo), from.Add(12).Load32().GtF32(one),
				from.Add(10).Load16().GtBF16(minusTwo >> 16), from.Add(10).Load16().GtBF16(minusOne >> 16),
			} {
				to.Add(16 + 4*i).Store32(greater.Select(1, 0))
			}
			kernel.If(kernel.CoreX().Eq(0), kernel.Unreachable)
			noc.WriteTile(out, 0, to).WriteBarrier()
		})
		program, err := p.Build()
		require.NoError(t, err)
		require.Empty(t, program.Unproved())
		testenv.OnBackEnds(t, program, device.Arrays{"in": device.NewArray(words, 32, 32)}, true, func(t *testing.T, outputs device.Arrays) {
			require.Equal(t, want, outputs["out"].Int64s())
		}, device.Poison())
	})
}
