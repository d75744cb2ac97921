// Lesson 6 reads a tile once, and sends it to many cores.
package main

import (
	"context"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

func share(receivers dsl.Rect) *dsl.Program {
	p := dsl.NewProgram("share", dsl.Wormhole)
	in := p.Input("in", dsl.BF16, 32, 32)
	out := p.Output("out", dsl.BF16, 32*receivers.Count(), 32)

	sender := dsl.Core(0, 0)
	all := p.On(sender, receivers)
	scratch, valid := all.Scratch(in.PageSize()), all.NewSemaphore(0)
	p.On(sender).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		page := kernel.Addr(scratch)
		noc.ReadTile(in, 0, page).ReadBarrier()
		noc.Multicast(page, receivers, page, in.PageSize()).WriteBarrier()
		noc.SemaphoreSet(valid, 1).SemaphoreMulticast(valid, receivers).WriteBarrier()
	})

	cores := p.On(receivers)
	copies := cores.Split(out.Tiles())
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWait(valid, 1)
		for t := range kernel.Each(copies) {
			noc.WriteTile(out, t, kernel.Addr(scratch)).WriteBarrier()
		}
	})
	return p
}

func main() {
	program := lo.Must(share(dsl.CoreRange(dsl.Core(1, 0), dsl.Core(7, 7))).Build())
	sevens := device.NewArray(lo.Times(1024, func(int) float32 { return 7 }), 32, 32)
	result := lo.Must(sim.Run(context.Background(), program, device.Arrays{"in": sevens}))
	fmt.Println("copies of the tile:", lo.Count(result.Outputs["out"].Float32s(), 7)/1024)
	fmt.Println("bytes read from DRAM:", result.Stats.DRAMBytesRead)
}
