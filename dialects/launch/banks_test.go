package launch

import (
	"fmt"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tilewright/tilewright/chip"
)

func drawRect(t *rapid.T) chip.Rect {
	x, y := rapid.IntRange(0, 3).Draw(t, "x"), rapid.IntRange(0, 3).Draw(t, "y")
	return chip.Rect{First: chip.Core{X: x, Y: y}, Last: chip.Core{X: rapid.IntRange(x, 7).Draw(t, "right"), Y: rapid.IntRange(y, 7).Draw(t, "bottom")}}
}

func TestEachPageHasAPlaceOfItsOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := &Buffer{
			Format: chip.UInt8, Shape: rapid.SliceOfN(rapid.IntRange(1, 100), 1, 2).Draw(t, "shape"), RowMajor: rapid.Bool().Draw(t, "row-major"),
			Memory: L1, Cores: chip.Set{drawRect(t)}, ByColumn: rapid.Bool().Draw(t, "by column"),
		}
		if rapid.Bool().Draw(t, "sharded") {
			b.Shard = []int{32 * rapid.IntRange(1, 3).Draw(t, "rows"), 32 * rapid.IntRange(1, 3).Draw(t, "cols")}
			if b.RowMajor {
				b.Shard[1] = b.Columns()
				b.Shape[len(b.Shape)-1] *= rapid.IntRange(1, 3).Draw(t, "pieces")
			}
		}
		banks := b.Banks(chip.Wormhole)
		for page := range b.Pages() {
			bank, slot := banks.Locate(page)
			require.True(t, bank < banks.Count && slot < banks.Slots)
			require.Equal(t, page, banks.Page(bank, slot))
			if banks.Count <= banks.Cores.Count() {
				require.Equal(t, lo.T2(bank, true), lo.T2(banks.On(banks.Core(bank))))
			}
		}
		pages := lo.Times(b.Size(), func(i int) byte { return byte(i % 251) })
		stored := b.Store(chip.Wormhole, pages)
		require.Equal(t, pages, b.Load(chip.Wormhole, stored))
		for page, want := range lo.Chunk(pages, b.PageSize()) {
			require.Equal(t, want, stored[banks.Offset(page):][:len(want)])
		}
	})
}

func TestLiveBlocksNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const launches = 4
		plan := &Plan{Chip: chip.Wormhole, Program: &Program{Launches: make([]Launch, launches)}}
		for i := range rapid.IntRange(1, 12).Draw(t, "buffers") {
			shape := []int{1, rapid.IntRange(1, 5000).Draw(t, "bytes")}
			plan.Buffers = append(plan.Buffers, Buffer{Name: fmt.Sprint(i), Format: chip.UInt8, Shape: shape, RowMajor: true, Memory: L1, Cores: chip.Set{drawRect(t)}})
			for _, index := range rapid.SliceOfN(rapid.IntRange(0, launches-1), 1, 2).Draw(t, "users") {
				plan.Kernels = append(plan.Kernels, Function{Kernel: &Kernel{Launch: index, CommonArgs: []Arg{{Kind: BufferAddress, Ref: i}}}})
				plan.Launches[index].Scratch = append(plan.Launches[index].Scratch, Scratch{Size: shape[1]/2 + 1, Cores: chip.Set{drawRect(t)}})
			}
		}
		layout := plan.Layout()
		for index := range launches {
			live := append(lo.Filter(layout.Buffers, func(b Block, _ int) bool { return b.LivesIn(index) }), layout.Scratch[index]...)
			for i, a := range live {
				require.True(t, a.Address%ScratchAlign == 0 && a.End() <= plan.Chip.Facts().L1Size)
				for _, b := range live[:i] {
					require.False(t, a.Cores.Overlaps(b.Cores) && a.Address < b.End() && b.Address < a.End(), "%+v and %+v", a, b)
				}
			}
		}
	})
}
