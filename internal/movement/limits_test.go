package movement

import (
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// A program at all its limits at once must still run: the last byte of L1, every CB, semaphore and argument, and all its text.
func TestLimitsCanBeReached(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, target dsl.Chip) {
		const tile, rowSize, numbers = 2048, 64, chip.MaxRuntimeArgs - 3
		facts := target.Facts()
		pages := (facts.L1Size - facts.L1Base - (chip.MaxCBs-1)*tile - rowSize) / rowSize

		p := dsl.NewProgram("limits", target)
		in, out := rows(p.Input, "in", 1, rowSize/4), rows(p.Output, "out", 2, rowSize/4)
		core := p.On(dsl.Core(0, 0))
		for index := range chip.MaxCBs - 1 {
			core.CB(index, dsl.BF16, 1)
		}
		core.RowCB(31, dsl.BF16, pages, rowSize)
		scratch := core.Scratch(rowSize)
		semaphores := lo.Times(chip.MaxSemaphores, core.NewSemaphore)

		core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			kernel.Println(strings.Repeat("r", 1022))
			top, sum := kernel.Addr(scratch), kernel.Int(0)
			for i := range numbers {
				sum = sum.Add(kernel.CommonArg("n", i))
			}
			for i, semaphore := range semaphores {
				noc.SemaphoreWait(semaphore, i)
				top.Add(4 * i).Store32(sum)
			}
			below := kernel.CB(31).ReserveBack(pages).WritePtr().Add((pages - 1) * rowSize)
			noc.ReadPage(in, 0, below).ReadBarrier().WritePage(out, 0, below).WritePage(out, 1, top).WriteBarrier()
		})
		core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			kernel.Println(strings.Repeat("w", 1022))
			noc.Zero(kernel.CB(0).Produce(1).WritePtr(), tile).ReadBarrier()
		})
		core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
			kernel.Println(strings.Repeat("c", 254))
			x, y := kernel.CB(0).Consume(1), kernel.CB(16).Produce(1)
			dst.Acquire().MatmulTiles(x, x, 0, 0, 0).Exp(0).Commit().Wait().Pack(0, y).Release()
		})

		want := append(lo.Range(rowSize/4), lo.RepeatBy(rowSize/4, func(int) int { return numbers * (numbers - 1) / 2 })...)
		check(t, p, device.Arrays{"in": counting(0, 1, rowSize/4)}, device.Arrays{"out": device.NewArray(want, 2, rowSize/4)}, device.PrintTo(new(strings.Builder)))
	})
}
