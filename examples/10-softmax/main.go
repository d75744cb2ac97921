// Lesson 10 takes the softmax of each row, with two reductions and two broadcasts.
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

const (
	inCB = iota
	onesCB
	largestCB
	expsCB
	sumCB
	outCB
)

// softmax works on rows of 32 numbers, so that each tile holds 32 whole rows.
func softmax(rows int) *dsl.Program {
	p := dsl.NewProgram("softmax", dsl.Wormhole)
	in, out := p.Input("in", dsl.BF16, rows, 32), p.Output("out", dsl.BF16, rows, 32)
	ones := p.Constant("ones", dsl.BF16, device.NewArray(slices.Repeat([]float32{1}, 1024), 32, 32))

	cores := p.On(dsl.Wormhole.Grid())
	for index := range outCB + 1 {
		cores.CB(index, dsl.BF16, 2)
	}
	tiles := cores.Split(in.Tiles())
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		kernel.Scope(func() { noc.ReadTile(ones, 0, kernel.CB(onesCB).Produce(1).WritePtr()).ReadBarrier() })
		for t := range kernel.Each(tiles) {
			noc.ReadTile(in, t, kernel.CB(inCB).Produce(1).WritePtr()).ReadBarrier()
		}
	})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		scaler := kernel.CB(onesCB).Consume(1)
		largest, exps, sum := kernel.CB(largestCB), kernel.CB(expsCB), kernel.CB(sumCB)
		for range kernel.Each(tiles) {
			x := kernel.CB(inCB).Consume(1)
			kernel.Scope(func() {
				dst.Acquire().ReduceMax(dsl.PerRow, x, scaler, 0, 0, 0).Commit().Wait().Pack(0, largest.Produce(1)).Release()
			})
			kernel.Scope(func() {
				dst.Store(exps.Produce(1), x.Tile(0).Sub(largest.Consume(1).Tile(0).BroadcastCol()).Exp())
			})
			exps.Consume(1)
			kernel.Scope(func() {
				dst.Acquire().ReduceSum(dsl.PerRow, exps, scaler, 0, 0, 0).Commit().Wait().Pack(0, sum.Produce(1)).Release()
			})
			dst.Store(kernel.CB(outCB).Produce(1), exps.Tile(0).Div(sum.Consume(1).Tile(0).BroadcastCol()))
		}
	})
	cores.StreamOut(tiles, dsl.Streams{outCB: out})
	return p
}

func main() {
	in := slices.Repeat([]float32{-100}, 2*32)
	copy(in, []float32{1, 2, 3})
	copy(in[32:], []float32{200, 201, 202}) // too large for exp
	result := lo.Must(sim.Run(context.Background(), lo.Must(softmax(2).Build()), device.Arrays{"in": device.NewArray(in, 2, 32)}))
	for row, out := range lo.Chunk(result.Outputs["out"].Float32s(), 32) {
		fmt.Printf("%v -> %.2f\n", in[32*row:][:4], out[:4])
	}
}
