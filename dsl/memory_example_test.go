package dsl_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

// A table is saved with the program, and each run chooses which of its rows to look up.
func ExampleProgram_IntParam() {
	p := dsl.NewProgram("lookup", dsl.Wormhole)
	table := p.Constant("table", dsl.Int32, device.NewArray([]int{1, 2, 3, 4, 5, 6}, 3, 2)).RowMajor().InL1()
	found := p.Output("found", dsl.Int32, 2).RowMajor()
	row := p.IntParam("row", 0)

	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(table.PageSize())
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadPage(table, kernel.Param(row), kernel.Addr(scratch)).ReadBarrier()
		noc.WritePage(found, 0, kernel.Addr(scratch)).WriteBarrier()
	})
	program, err := p.Build()
	if err != nil {
		log.Fatal(err)
	}

	result, err := sim.Run(context.Background(), program, nil, device.Param("row", 2))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outputs["found"].Int64s())
	// Output: [5 6]
}

func ExampleKernel_Println() {
	p := dsl.NewProgram("hello", dsl.Wormhole)
	p.On(dsl.Grid(2, 1)).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		share := kernel.PerCore("share", func(x, _ int) int { return 10 * (x + 1) })
		kernel.Println("my share is", share)
	})
	program, err := p.Build()
	if err != nil {
		log.Fatal(err)
	}
	if _, err := sim.Run(context.Background(), program, nil, device.PrintTo(os.Stdout)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// (0,0) reader: my share is 10
	// (1,0) reader: my share is 20
}

// One DMA gathers the left half of each row.
func ExampleNoC_DMAStartStrided() {
	p := dsl.NewProgram("halves", dsl.Wormhole)
	x, y := p.Input("x", dsl.Int32, 2, 16).RowMajor(), p.Output("y", dsl.Int32, 16).RowMajor()
	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(y.PageSize())
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		local, tag := kernel.Addr(scratch).View(dsl.Int32, 16).At(0), kernel.Tags().At()
		noc.DMAStartStrided(kernel.MemRef(x).At(0, 0), local, tag, 16, 16, 8).DMAWait(tag, 16)
		noc.DMAStart(local, kernel.MemRef(y).At(0), tag, 16).DMAWait(tag, 16)
	})
	program, err := p.Build()
	if err != nil {
		log.Fatal(err)
	}

	values := make([]int, 32)
	for i := range values {
		values[i] = i
	}
	result, err := sim.Run(context.Background(), program, device.Arrays{"x": device.NewArray(values, 2, 16)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outputs["y"].Int64s())
	// Output: [0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23]
}
