// Lesson 8 is lesson 3 again, on every core and in half the lines, for any elementwise expression.
package main

import (
	"context"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

func elementwise(rows, cols int, f func(x, y dsl.Tile) dsl.Tile) *dsl.Program {
	p := dsl.NewProgram("elementwise", dsl.Wormhole)
	a := p.Input("a", dsl.BF16, rows, cols)
	b := p.Input("b", dsl.BF16, rows, cols)
	c := p.Output("c", dsl.BF16, rows, cols)

	cores := p.On(dsl.Wormhole.Grid())
	cores.CB(0, dsl.BF16, 2)
	cores.CB(1, dsl.BF16, 2)
	cores.CB(16, dsl.BF16, 2)
	tiles := cores.Split(c.Tiles())
	cores.StreamIn(tiles, dsl.Streams{0: a, 1: b})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(tiles) {
			x, y := kernel.CB(0).Consume(1), kernel.CB(1).Consume(1)
			dst.Store(kernel.CB(16).Produce(1), f(x.Tile(0), y.Tile(0)))
		}
	})
	cores.StreamOut(tiles, dsl.Streams{16: c})
	return p
}

func main() {
	inputs := device.Arrays{"a": device.NewArray([]float32{-1, 0, 1, 2}, 1, 4), "b": device.NewArray([]float32{2, 2, 0.5, 0.5}, 1, 4)}
	show := func(name string, f func(x, y dsl.Tile) dsl.Tile) {
		program := lo.Must(elementwise(1, 4, f).Build())
		result := lo.Must(sim.Run(context.Background(), program, inputs))
		fmt.Printf("%-16s %.3g\n", name, result.Outputs["c"].Float32s())
	}
	show("a + b", func(a, b dsl.Tile) dsl.Tile { return a.Add(b) })
	show("exp(a*b + 1)", func(a, b dsl.Tile) dsl.Tile { return a.Mul(b).Add(1).Exp() })
	show("a > 0 ? a : a/b", func(a, b dsl.Tile) dsl.Tile { return a.Gt(0).Where(a, a.Div(b)) })
}
