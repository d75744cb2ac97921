// Classifier reads some digits with a convolutional network.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/classifier/digits"
)

var (
	weightsFile = flag.String("weights", "", "a safetensors `file` to use instead of the built-in weights")
	onMetalium  = flag.Bool("metalium", false, "run on TT-Metalium, not on the simulator")
)

func main() {
	flag.Parse()
	const batch = 16
	program, err := digits.Network(dsl.Wormhole, batch).Build()
	if err != nil {
		log.Fatal(err)
	}
	inputs, err := digits.Weights()
	if *weightsFile != "" {
		inputs, err = arrayfile.Load(*weightsFile)
	}
	if err != nil {
		log.Fatal(err)
	}
	images, drawn := digits.Draw(1, batch)
	inputs["images"] = images

	run := sim.Run
	if *onMetalium {
		run = metalium.Run
	}
	result, err := run(context.Background(), program, inputs)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("drawn:", drawn)
	fmt.Println("read: ", result.Outputs["digits"].Int64s())
}
