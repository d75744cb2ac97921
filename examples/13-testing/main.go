// Lesson 13 tests a kernel, and then has programs and faults generated.
package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
)

// square is the kernel under test.
func square(chip dsl.Chip, format dsl.Format, rows, cols int) *dsl.Program {
	p := dsl.NewProgram("square", chip)
	x, y := p.Input("x", format, rows, cols), p.Output("y", format, rows, cols)
	cores := p.On(chip.Grid())
	cores.CB(0, format, 2)
	cores.CB(16, format, 2)
	tiles := cores.Split(x.Tiles())
	cores.StreamIn(tiles, dsl.Streams{0: x})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(tiles) {
			dst.Store(kernel.CB(16).Produce(1), kernel.CB(0).Consume(1).Tile(0).Square())
		}
	})
	cores.StreamOut(tiles, dsl.Streams{16: y})
	return p
}

func main() {
	ctx, right := context.Background(), 0
	for index := range 20 {
		c := lo.Must(gen.Config{Families: []string{"ring", "multicast"}}.Generate(1, index))
		program := lo.Must(c.Program.Build())
		if c.Check(ctx, program, lo.Must(sim.Run(ctx, program, c.Inputs)).Outputs) == nil {
			right++
		}
	}
	fmt.Println(right, "of 20 generated programs gave the expected outputs")

	mutants := gen.Mutants(lo.Must(square(dsl.Wormhole, dsl.BF16, 512, 512).Module()))
	for _, mutant := range lo.UniqBy(mutants, func(m gen.Mutant) string { return m.Fault }) {
		_, err := device.Build(mutant.Module())
		verdict := diag.Rule("builds")
		if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
			verdict = fault.Rule
		}
		fmt.Printf("%-18s %s\n", mutant.Fault, verdict)
	}
}
