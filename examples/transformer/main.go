// Transformer runs one block of GPT-2 small on 128 tokens.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"

	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/transformer/gpt2"
)

var (
	checkpoint = flag.String("weights", "", "a GPT-2 checkpoint, as a safetensors `file`, to use instead of random weights")
	layer      = flag.Int("layer", 0, "which of the checkpoint's blocks to run")
	onMetalium = flag.Bool("metalium", false, "run on TT-Metalium, not on the simulator")
)

func main() {
	flag.Parse()
	program, err := gpt2.Block(dsl.Wormhole, gpt2.Small).Build()
	if err != nil {
		log.Fatal(err)
	}
	inputs := gpt2.Random(gpt2.Small)
	if *checkpoint != "" {
		weights, err := gpt2.Load(*checkpoint, gpt2.Small, *layer)
		if err != nil {
			log.Fatal(err)
		}
		maps.Copy(inputs, weights)
	}

	run := sim.Run
	if *onMetalium {
		run = metalium.Run
	}
	result, err := run(context.Background(), program, inputs)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("y starts with %.1f\n", result.Outputs["y"].Float32s()[:6])
	if stats := result.Stats; !*onMetalium {
		fmt.Printf("DRAM: %.1f MB read, %.1f MB written\n", float64(stats.DRAMBytesRead)/1e6, float64(stats.DRAMBytesWritten)/1e6)
	}
}
