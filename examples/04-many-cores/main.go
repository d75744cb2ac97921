// Lesson 4 shares work out among cores.
package main

import (
	"context"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

// stamp has each core fill its share of the output's tiles with its own number.
func stamp(grid dsl.Rect, tiles int) *dsl.Program {
	p := dsl.NewProgram("stamp", dsl.Wormhole)
	out := p.Output("out", dsl.Int32, 32*tiles, 32)

	cores := p.On(grid)
	scratch := cores.Scratch(dsl.Int32.TileBytes())
	work := cores.Split(tiles)
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		me, page := kernel.CoreY().Mul(grid.Width()).Add(kernel.CoreX()), kernel.Addr(scratch)
		for i := range kernel.Range(32 * 32) {
			page.Add(i.Mul(4)).Store32(me)
		}
		for t := range kernel.Each(work) {
			noc.WriteTile(out, t, page)
		}
		noc.WriteBarrier()
	})
	return p
}

func main() {
	program := lo.Must(stamp(dsl.Grid(3, 2), 16).Build())
	result := lo.Must(sim.Run(context.Background(), program, device.Arrays{}))
	writers := lo.Map(lo.Chunk(result.Outputs["out"].Int64s(), 1024), func(tile []int64, _ int) int64 { return tile[0] })
	fmt.Println("the core that wrote each tile:", writers)
}
