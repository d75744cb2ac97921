package gen_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
)

func ExampleConfig_Generate() {
	c, err := gen.Config{Size: 2, Families: []string{"ring"}}.Generate(1, 0) // seed, index
	if err != nil {
		log.Fatal(err)
	}
	program := lo.Must(c.Program.Build())
	result := lo.Must(sim.Run(context.Background(), program, c.Inputs))
	fmt.Println(c.Check(context.Background(), program, result.Outputs))
	// Output: <nil>
}

func ExampleShrink() {
	c := lo.Must(gen.Replay("family=ring chip=blackhole width=4 steps=5 slots=3 loop=while pull=yes"))
	upsetsOurCompiler := func(c *gen.Case) bool { return strings.Contains(lo.Must(c.Program.Module()).String(), "scf.while") }
	fmt.Println(gen.Shrink(c, 1000, upsetsOurCompiler).Recipe)
	// Output: family=ring loop=while
}

func ExampleMutants() {
	module := lo.Must(lo.Must(gen.Replay("family=gather")).Program.Module())
	for _, mutant := range gen.Mutants(module) {
		if mutant.Fault == "drop-cb-call" && mutant.What == "cb_reserve_back" {
			_, err := device.Build(mutant.Module())
			faults, _ := lo.ErrorsAs[diag.List](err)
			fmt.Println(mutant.Rules, faults.Has(mutant.Rules[0]))
		}
	}
	// Output: [cb-unreserved] true
}
