package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

// The page that this kernel reads comes from data, so the build cannot prove it to be in bounds. The run checks that.
func ExampleRun() {
	p := dsl.NewProgram("pick", dsl.Wormhole)
	index, table := p.Input("index", dsl.Int32, 1).RowMajor(), p.Input("table", dsl.Int32, 3, 2).RowMajor()
	row := p.Output("row", dsl.Int32, 2).RowMajor()
	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(8)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		here := kernel.Addr(scratch)
		noc.ReadPage(index, 0, here).ReadBarrier()
		noc.ReadPage(table, here.Load32(), here).ReadBarrier()
		noc.WritePage(row, 0, here).WriteBarrier()
	})
	program, err := p.Build()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(program.Unproved()[0].Rule)

	result, err := sim.Run(context.Background(), program, device.Arrays{
		"index": device.NewArray([]int{2}, 1),
		"table": device.NewArray([]int{10, 11, 20, 21, 30, 31}, 3, 2),
	}, device.HostileSchedule(1), device.Poison())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outputs["row"].Int64s())
	// Output:
	// unproved-bounds
	// [30 31]
}
