package dsl_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

// printEnds simulates a program whose "x" has the numbers from 0 up in each of 32 rows, and prints the ends of the first row of "y".
func printEnds(p *dsl.Program, cols int) {
	program, err := p.Build()
	if err != nil {
		log.Fatal(err)
	}
	result, err := sim.Run(context.Background(), program, device.Arrays{"x": device.NewArray(slices.Repeat(lo.Range(cols), 32), 32, cols)})
	if err != nil {
		log.Fatal(err)
	}
	y := result.Outputs["y"].Float32s()
	fmt.Println(y[0], y[cols-1])
}

// This subtracts each row's mean from a tile.
func ExampleDST_ReduceSum() {
	p := dsl.NewProgram("centre", dsl.Wormhole)
	x, y := p.Input("x", dsl.BF16, 32, 32), p.Output("y", dsl.BF16, 32, 32)
	share := p.Constant("share", dsl.BF16, device.NewArray(slices.Repeat([]float32{1.0 / 32}, 1024), 32, 32))

	core := p.On(dsl.Core(0, 0))
	for _, cb := range []int{0, 1, 2, 16} {
		core.CB(cb, dsl.BF16, 1)
	}
	core.StreamIn(core.Split(1), dsl.Streams{0: x, 1: share})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		tile, scaler := kernel.CB(0).Consume(1), kernel.CB(1).Consume(1)
		kernel.Scope(func() {
			dst.Acquire().ReduceSum(dsl.PerRow, tile, scaler, 0, 0, 0).Commit()
			dst.Wait().Pack(0, kernel.CB(2).Produce(1)).Release()
		})
		dst.Acquire().SubBroadcast(dsl.PerRow, tile, kernel.CB(2).Consume(1), 0, 0, 0).Commit()
		dst.Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
	})
	core.StreamOut(core.Split(1), dsl.Streams{16: y})
	printEnds(p, 32)
	// Output: -15.5 15.5
}

// This turns 32 rows of 64 elements into two tiles.
func ExampleDST_Tilize() {
	p := dsl.NewProgram("tilize", dsl.Wormhole)
	rows, tiles := p.Input("x", dsl.BF16, 32, 64).RowMajor(), p.Output("y", dsl.BF16, 32, 64)

	core := p.On(dsl.Core(0, 0))
	core.RowCB(0, dsl.BF16, 32, rows.PageSize())
	core.CB(16, dsl.BF16, 2)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for row := range kernel.Range(32) {
			noc.ReadPage(rows, row, kernel.CB(0).Produce(1).WritePtr()).ReadBarrier()
		}
	})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		dst.Tilize(kernel.CB(0).Consume(32), kernel.CB(16).Produce(2), 1, 2)
	})
	core.StreamOut(core.Split(2), dsl.Streams{16: tiles})
	printEnds(p, 64)
	// Output: 0 63
}
