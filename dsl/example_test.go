package dsl_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

// runOnTwosAndThrees runs a compute kernel that is given tiles of 2s in CB 0 and of 3s in CB 1. It gives CB 16's first element.
func runOnTwosAndThrees(tiles int, compute func(*dsl.Kernel, *dsl.DST)) float32 {
	p := dsl.NewProgram("example", dsl.Wormhole)
	core := p.On(dsl.Core(0, 0))
	for _, index := range []int{0, 1, 16} {
		core.CB(index, dsl.BF16, tiles)
	}
	core.StreamIn(core.Split(tiles), dsl.Streams{0: p.Input("a", dsl.BF16, 32*tiles, 32), 1: p.Input("b", dsl.BF16, 32*tiles, 32)})
	core.Compute(compute)
	core.StreamOut(core.Split(tiles), dsl.Streams{16: p.Output("c", dsl.BF16, 32*tiles, 32)})

	full := func(x float32) device.Array {
		return device.NewArray(slices.Repeat([]float32{x}, 1024*tiles), 32*tiles, 32)
	}
	return lo.Must(sim.Run(context.Background(), lo.Must(p.Build()), device.Arrays{"a": full(2), "b": full(3)})).Outputs["c"].Float32s()[0]
}

func ExampleDST_StoreBlock() {
	fmt.Println(runOnTwosAndThrees(8, func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, y, scale := kernel.CB(0).Consume(8), kernel.CB(1).Consume(8), kernel.CB(0).Tile(0).BroadcastRow()
		dst.StoreBlock(kernel.CB(16).Produce(8), 8, x.Block(0).Mul(scale).Add(y.Block(0)).ReLU())
	}))
	// Output: 7
}

func ExampleDST_Eval() {
	fmt.Println(runOnTwosAndThrees(1, func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, y, out := kernel.CB(0).Consume(1), kernel.CB(1).Consume(1), kernel.CB(16).Produce(1)
		dst.Acquire().MatmulTiles(x, y, 0, 0, 0)
		dst.Eval(0, dst.Slot(0).Div(y.Tile(0).Add(1)), 1) // into slot 0, with slot 1 to spare
		dst.Commit().Wait().Pack(0, out).Release()
	}))
	// Output: 48
}

func ExampleKernel_Var() {
	p := dsl.NewProgram("triangle", dsl.Wormhole)
	out := p.Output("out", dsl.Int32, 1, 1).RowMajor()
	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(out.PageSize())
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		sum := kernel.Var(0)
		for i := range kernel.Range(101) {
			sum.Set(sum.Get().Add(i))
		}
		kernel.Addr(scratch).Store32(sum.Get())
		noc.WritePage(out, 0, kernel.Addr(scratch)).WriteBarrier()
	})
	fmt.Println(lo.Must(sim.Run(context.Background(), lo.Must(p.Build()), nil)).Outputs["out"].Int64s())
	// Output: [5050]
}
