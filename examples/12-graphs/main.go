// Lesson 12 finds the edges in a picture with a graph, which is compiled into kernels.
package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
)

const height, width = 9, 24

func edges() *dsl.Graph {
	g := dsl.NewGraph("edges", dsl.Wormhole)
	picture := g.Input("picture", dsl.BF16, 1, height, width, 1) // batch, height, width, channels
	gradients := g.Constant(device.NewArray([]float32{
		-1, 0, 1, -2, 0, 2, -1, 0, 1, // across
		-1, -2, -1, 0, 0, 0, 1, 2, 1, // down
	}, 2, 1, 3, 3), dsl.BF16)
	g.Output("edges", picture.Conv2D(gradients, dsl.Padding(1)).Abs().Sum(-1))
	return g
}

func main() {
	block := lo.Times(height*width, func(i int) float32 {
		y, x := i/width, i%width
		return lo.Ternary[float32](2 <= y && y < 7 && 4 <= x && x < 20, 1, 0)
	})
	program := lo.Must(edges().Build())
	result := lo.Must(sim.Run(context.Background(), program, device.Arrays{"picture": device.NewArray(block, 1, height, width, 1)}))
	for _, row := range lo.Chunk(result.Outputs["edges"].Float32s(), width) {
		fmt.Println(strings.Join(lo.Map(row, func(x float32, _ int) string { return lo.Ternary(x > 0, "#", ".") }), ""))
	}
}
