package fuzz_test

import (
	"context"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl/kerneltest/fuzz"
)

func ExampleCampaign_Run() {
	report := lo.Must(fuzz.Campaign{Seed: 1, Count: 10}.Run(context.Background()))
	fmt.Println(len(report.Findings), "findings")
	// Output: 0 findings
}
