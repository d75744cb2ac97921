// Lesson 2 passes tiles from one kernel to another through a circular buffer.
package main

import (
	"context"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

const tiles = 5

func reverse() *dsl.Program {
	p := dsl.NewProgram("reverse", dsl.Wormhole)
	in := p.Input("in", dsl.BF16, 32*tiles, 32)
	out := p.Output("out", dsl.BF16, 32*tiles, 32)

	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2) // index, format, pages
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(tiles) {
			cb := kernel.CB(0).ReserveBack(1)
			noc.ReadTile(in, t, cb.WritePtr()).ReadBarrier()
			cb.PushBack(1)
		}
	})
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(tiles) {
			cb := kernel.CB(0).WaitFront(1)
			noc.WriteTile(out, kernel.Int(tiles-1).Sub(t), cb.ReadPtr()).WriteBarrier()
			cb.PopFront(1)
		}
	})
	return p
}

func main() {
	program := lo.Must(reverse().Build()) // lo.Must panics on an error, which keeps a lesson short
	in := lo.Times(tiles*1024, func(i int) float32 { return float32(i / 1024) })
	result := lo.Must(sim.Run(context.Background(), program, device.Arrays{"in": device.NewArray(in, 32*tiles, 32)}))
	for t, tile := range lo.Chunk(result.Outputs["out"].Float32s(), 1024) {
		fmt.Println("tile", t, "holds", tile[0])
	}
}
