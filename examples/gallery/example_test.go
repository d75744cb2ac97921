package gallery_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/gallery"
)

func ExampleSoftmax() {
	program, err := gallery.Softmax(dsl.Wormhole, 1, 4).Build()
	if err != nil {
		log.Fatal(err)
	}
	result, err := sim.Run(context.Background(), program, device.Arrays{"x": device.NewArray([]float32{1, 2, 3, 4}, 1, 4)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", result.Outputs["y"].Float32s())
	// Output: [0.03 0.09 0.24 0.64]
}
