// Lesson 14 runs one program on the simulator or on TT-Metalium, and prints the C++ that Metalium is given.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

var onMetalium = flag.Bool("metalium", false, "run on a card, or on ttsim")

func double() *dsl.Program {
	p := dsl.NewProgram("double", dsl.Wormhole)
	x, y := p.Input("x", dsl.BF16, 1, 4), p.Output("y", dsl.BF16, 1, 4)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 1)
	core.CB(16, dsl.BF16, 1)
	core.StreamIn(core.Split(1), dsl.Streams{0: x})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		tile := kernel.CB(0).Consume(1).Tile(0)
		dst.Store(kernel.CB(16).Produce(1), tile.Add(tile))
	})
	core.StreamOut(core.Split(1), dsl.Streams{16: y})
	return p
}

func main() {
	flag.Parse()
	program := lo.Must(double().Build())
	run := sim.Run
	if *onMetalium {
		run = metalium.Run
	}
	result, err := run(context.Background(), program, device.Arrays{"x": device.NewArray([]float32{1, 2, 3, 4}, 1, 4)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outputs["y"].Float32s())
	fmt.Print("\n", lo.Must(program.Kernels())[1].Text)
}
