// Lesson 11 turns a matrix upside down with DMAs, and fetches each row while it sends the one before.
package main

import (
	"context"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

const rows, cols = 4, 8

func flip() *dsl.Program {
	p := dsl.NewProgram("flip", dsl.Wormhole)
	in, out := p.Input("in", dsl.Int32, rows, cols).RowMajor(), p.Output("out", dsl.Int32, rows, cols).RowMajor()
	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(2 * in.PageSize())
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		from, to := kernel.MemRef(in), kernel.MemRef(out)
		slots := kernel.Addr(scratch).View(dsl.Int32, 2, cols)
		arrived, sent := kernel.Tags(2), kernel.Tags(1).At(0)

		noc.DMAStart(from.At(0, 0), slots.At(0, 0), arrived.At(0), cols)
		for row := range kernel.AffineRange(rows) {
			this, next := row.Mod(2), row.Add(1).Mod(2)
			kernel.If(row.Int().Lt(rows-1), func() {
				noc.DMAStart(from.At(row.Add(1), 0), slots.At(next, 0), arrived.At(next), cols)
			})
			noc.DMAWait(arrived.At(this), cols)
			noc.DMAStart(slots.At(this, 0), to.At(row.Mul(-1).Add(rows-1), 0), sent, cols).DMAWait(sent, cols)
		}
	})
	return p
}

func main() {
	inputs := device.Arrays{"in": device.NewArray(lo.RangeFrom(10, rows*cols), rows, cols)}
	result := lo.Must(sim.Run(context.Background(), lo.Must(flip().Build()), inputs))
	for _, row := range lo.Chunk(result.Outputs["out"].Int64s(), cols) {
		fmt.Println(row)
	}
}
