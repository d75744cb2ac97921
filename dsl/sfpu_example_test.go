package dsl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

// throughOneCore simulates a compute kernel that takes the tiles of a column from CB 0, and gives two or fewer to CB 16.
func throughOneCore(data []float32, resultTiles int, compute func(*dsl.Kernel, *dsl.DST)) []float32 {
	p := dsl.NewProgram("example", dsl.Wormhole)
	in, out := p.Input("in", dsl.F32, len(data)/32, 32), p.Output("out", dsl.F32, 32*resultTiles, 32)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.F32, in.Tiles())
	core.CB(16, dsl.F32, out.Tiles())
	core.StreamIn(core.Split(in.Tiles()), dsl.Streams{0: in})
	core.Compute(compute)
	core.StreamOut(core.Split(out.Tiles()), dsl.Streams{16: out})
	program, err := p.Build()
	if err != nil {
		log.Fatal(err)
	}
	result, err := sim.Run(context.Background(), program, device.Arrays{"in": device.NewArray(data, len(data)/32, 32)})
	if err != nil {
		log.Fatal(err)
	}
	return result.Outputs["out"].Float32s()
}

// A softmax of each row of a tile, without leaving DST.
func ExampleDST_SumWithin() {
	scores := make([]float32, 32*32)
	copy(scores, []float32{100, 101, 102})
	softmax := throughOneCore(scores, 1, func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, out := kernel.CB(0).Consume(1), kernel.CB(16).Produce(1)
		dst.Acquire().CopyTile(x, 0, 0)
		dst.CopySlot(0, 1).MaxWithin(dsl.PerRow, 1).Sub(0, 1, 0).Exp(0) // exp(x - max)
		dst.CopySlot(0, 1).SumWithin(dsl.PerRow, 1).Div(0, 1, 0)        // over its sum
		dst.Commit().Wait().Pack(0, out).Release()
	})
	fmt.Printf("%.5f\n", softmax[:4])
	// Output: [0.09003 0.24473 0.66524 0.00000]
}

// The eight largest of 64 numbers, and their rows. Each of the 32 columns is such a problem.
func ExampleDST_SortRuns() {
	const k, rows = 8, 64
	data := make([]float32, 2*rows*32) // two tiles of values, and then two of indices
	for row := range rows {
		data[32*row], data[32*(rows+row)] = float32(row*37%rows), float32(row)
	}
	top := throughOneCore(data, 2, func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, out := kernel.CB(0).Consume(4), kernel.CB(16).Produce(2)
		dst.Acquire().CopyBlock(x, 0, 0, 4)
		dst.SortRuns(0, k, dsl.Descending)
		for round := 0; k<<round < 64; round++ {
			dst.MergeRuns(0, round, k).RebuildRuns(0, round, k, dsl.Descending)
		}
		dst.Commit().Wait().Pack(0, out).Pack(2, out).Release()
	})
	for row := range 3 {
		fmt.Println(top[32*row], "in row", top[32*(32+row)])
	}
	// Output:
	// 63 in row 19
	// 62 in row 38
	// 61 in row 57
}
