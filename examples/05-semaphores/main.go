// Lesson 5 hands tiles from one core to another, which semaphores make safe.
package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

const tiles = 4

func handOver() *dsl.Program {
	p := dsl.NewProgram("hand_over", dsl.Wormhole)
	in := p.Input("in", dsl.BF16, 32*tiles, 32)
	out := p.Output("out", dsl.BF16, 32*tiles, 32)

	sender, receiver := dsl.Core(0, 0), dsl.Core(1, 0)
	both := p.On(sender, receiver)
	mailbox := both.Scratch(in.PageSize())
	emptied, filled := both.NewSemaphore(0), both.NewSemaphore(0)

	p.On(sender).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		page := kernel.Addr(mailbox)
		for t := range kernel.Range(tiles) {
			noc.ReadTile(in, t, page).ReadBarrier()
			noc.SemaphoreWaitMin(emptied, t)
			noc.Write(page, noc.Addr(1, 0, page), in.PageSize()).WriteBarrier()
			noc.SemaphoreInc(noc.Addr(1, 0, filled), 1)
		}
		noc.AtomicBarrier()
	})
	p.On(receiver).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(tiles) {
			noc.SemaphoreWaitMin(filled, t.Add(1))
			noc.WriteTile(out, t, kernel.Addr(mailbox)).WriteBarrier()
			noc.SemaphoreInc(noc.Addr(0, 0, emptied), 1)
		}
		noc.AtomicBarrier()
	})
	return p
}

func main() {
	in := device.NewArray(lo.Times(tiles*1024, func(i int) float32 { return float32(10 + i/1024) }), 32*tiles, 32)
	result := lo.Must(sim.Run(context.Background(), lo.Must(handOver().Build()), device.Arrays{"in": in}))
	for tile := range slices.Chunk(result.Outputs["out"].Float32s(), 1024) {
		fmt.Println("received", tile[0])
	}
	fmt.Println(result.Stats.NoCBytes, "bytes went between the cores")
}
