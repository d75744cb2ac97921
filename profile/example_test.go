package profile_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/gallery"
	"github.com/tilewright/tilewright/profile"
)

func ExampleEstimate() {
	program, err := gallery.MatmulMultiCore(dsl.Wormhole, gallery.Shape{M: 320, K: 320, N: 320}).Build()
	if err != nil {
		log.Fatal(err)
	}
	report, err := profile.Estimate(context.Background(), program)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Launches[0].Limit.Why)
	// Output: DRAM is busy 87% of the time, moving 4.1 MiB
}
