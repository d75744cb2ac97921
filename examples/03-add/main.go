// Lesson 3 adds two matrices, with all three kernels of a core.
package main

import (
	"context"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

func add(rows, cols int) *dsl.Program {
	p := dsl.NewProgram("add", dsl.Wormhole)
	a := p.Input("a", dsl.BF16, rows, cols)
	b := p.Input("b", dsl.BF16, rows, cols)
	c := p.Output("c", dsl.BF16, rows, cols)

	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.CB(1, dsl.BF16, 2)
	core.CB(16, dsl.BF16, 2)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(c.Tiles()) {
			x, y := kernel.CB(0).ReserveBack(1), kernel.CB(1).ReserveBack(1)
			noc.ReadTile(a, t, x.WritePtr()).ReadTile(b, t, y.WritePtr()).ReadBarrier()
			x.PushBack(1)
			y.PushBack(1)
		}
	})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Range(c.Tiles()) {
			x, y := kernel.CB(0).WaitFront(1), kernel.CB(1).WaitFront(1)
			sum := kernel.CB(16).ReserveBack(1)
			dst.Acquire().AddTiles(x, y, 0, 0, 0).Commit() // tile of x, tile of y, DST slot
			dst.Wait().Pack(0, sum).Release()
			x.PopFront(1)
			y.PopFront(1)
			sum.PushBack(1)
		}
	})
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(c.Tiles()) {
			sum := kernel.CB(16).WaitFront(1)
			noc.WriteTile(c, t, sum.ReadPtr()).WriteBarrier()
			sum.PopFront(1)
		}
	})
	return p
}

func main() {
	const rows, cols = 40, 50
	a := lo.Times(rows*cols, func(i int) float32 { return float32(i % cols) })
	b := lo.Times(rows*cols, func(i int) float32 { return 0.5 + float32(i/cols) })
	program := lo.Must(add(rows, cols).Build())
	result := lo.Must(sim.Run(context.Background(), program, device.Arrays{"a": device.NewArray(a, rows, cols), "b": device.NewArray(b, rows, cols)}))

	c := result.Outputs["c"].Float32s()
	fmt.Println(a[:4], "+", b[:4], "=", c[:4])
	fmt.Println("the last of", len(c), "sums is", c[len(c)-1])
}
