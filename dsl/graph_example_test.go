package dsl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

func ExampleGraph() {
	g := dsl.NewGraph("layer", dsl.Wormhole)
	x := g.Input("x", dsl.BF16, 2, 3)
	weights := g.Constant(device.NewArray([]float32{1, 0, 0, 1, -1, 1}, 3, 2), dsl.BF16)
	g.Output("y", x.MatMul(weights).Add(0.5).ReLU().Softmax(-1))

	program, err := g.Build()
	if err != nil {
		log.Fatal(err)
	}
	result, err := sim.Run(context.Background(), program, device.Arrays{
		"x": device.NewArray([]float32{1, 2, 0, 3, 0, 1}, 2, 3),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", result.Outputs["y"].Float32s())
	// Output: [0.27 0.73 0.73 0.27]
}

func ExampleTensor_Conv2D() {
	g := dsl.NewGraph("stem", dsl.Wormhole)
	images := g.Input("images", dsl.BF16, 1, 224, 224, 3)
	filters := g.Input("filters", dsl.BF16, 64, 3, 7, 7)
	features := images.Conv2D(filters, dsl.Stride(2), dsl.Padding(3)).ReLU()
	fmt.Println(features.Shape(), features.MaxPool2D(3, dsl.Stride(2), dsl.Padding(1)).Shape())
	// Output: [1 112 112 64] [1 56 56 64]
}
