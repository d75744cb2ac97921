// Lesson 1 copies one tile from DRAM to DRAM, through a core's own memory.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

func copyTile() *dsl.Program {
	p := dsl.NewProgram("copy", dsl.Wormhole)
	in := p.Input("in", dsl.BF16, 32, 32)
	out := p.Output("out", dsl.BF16, 32, 32)

	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(dsl.BF16.TileBytes())
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		here := kernel.Addr(scratch)
		noc.ReadTile(in, 0, here).ReadBarrier()
		noc.WriteTile(out, 0, here).WriteBarrier()
	})
	return p
}

func main() {
	program, err := copyTile().Build()
	if err != nil {
		log.Fatal(err)
	}
	numbers := make([]float32, 32*32)
	copy(numbers, []float32{1, 2, 3.14159, 1001})
	result, err := sim.Run(context.Background(), program, device.Arrays{"in": device.NewArray(numbers, 32, 32)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("in: ", numbers[:4])
	fmt.Println("out:", result.Outputs["out"].Float32s()[:4])
}
