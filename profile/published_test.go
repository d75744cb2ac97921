package profile_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/gallery"
	"github.com/tilewright/tilewright/profile"
)

func TestRanksTheMatmuls(t *testing.T) {
	for _, chip := range []dsl.Chip{dsl.Wormhole, dsl.Blackhole} {
		shape, blocks := gallery.Shape{M: 1024, K: 512, N: 1024}, gallery.Blocks{Rows: 4, Inner: 2, Cols: 4}
		var cycles []int64
		var limits []profile.Resource
		for _, p := range []*dsl.Program{
			gallery.MatmulSingleCore(chip, shape), gallery.MatmulMultiCore(chip, shape),
			gallery.MatmulBlocked(chip, shape, blocks), gallery.MatmulMulticast(chip, shape, blocks),
		} {
			report := estimate(t, p)
			cycles, limits = append(cycles, report.Cycles), append(limits, report.Launches[0].Limit.Resource)
		}
		assert.IsDecreasing(t, cycles, chip)
		assert.Equal(t, []profile.Resource{profile.Latency, profile.DRAM, profile.DRAM}, limits[:3], chip)
	}
}

// This is the comparison in docs/profiler.md.
func Example_besideTheVendorsMatmul() {
	for _, side := range []int{512, 1024, 2048} {
		tiles := side / 32
		p := gallery.MatmulMulticast(dsl.Wormhole, gallery.Shape{M: side, K: side, N: side},
			gallery.Blocks{Rows: tiles / 8, Inner: 4, Cols: tiles / 8}, dsl.Fidelity(dsl.HiFi2))
		report := lo.Must(profile.Estimate(context.Background(), lo.Must(p.Build())))
		ideal := tiles * tiles * tiles * 32 / 64 // the vendor's measure: 32 cycles a product, on 64 cores
		fmt.Printf("%d cubed: %.0f%% of peak\n", side, 100*float64(ideal)/float64(report.Cycles))
	}
	// Output:
	// 512 cubed: 13% of peak
	// 1024 cubed: 33% of peak
	// 2048 cubed: 48% of peak
}
