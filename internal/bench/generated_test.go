package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest/fuzz"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
)

// BenchmarkGeneratedPrograms takes small programs through generate, build, simulate and check, on every processor.
// The vendor's time is for as many at the rate of a few, each run on Metalium from its start.
func BenchmarkGeneratedPrograms(b *testing.B) {
	const programs, sampled = 1000, 5
	campaign := fuzz.Campaign{Count: programs}
	for b.Loop() {
		report, err := campaign.Run(b.Context())
		require.NoError(b, err)
		require.Empty(b, report.Findings)
		campaign.First += programs
	}
	b.ReportMetric(float64(b.N)*programs/b.Elapsed().Seconds(), "programs/s")
	if !hasTTSim(dsl.Wormhole) {
		return
	}
	start := time.Now()
	for i := range sampled {
		// A new seed each time, or Metalium would have the kernels in its cache.
		c, err := gen.Config{Chips: []dsl.Chip{dsl.Wormhole}}.Generate(uint64(start.UnixNano()), i)
		require.NoError(b, err)
		program, err := c.Program.Build()
		require.NoError(b, err)
		_, err = metalium.Run(b.Context(), program, c.Inputs)
		require.NoError(b, err)
	}
	reportRatio(b, time.Since(start)*programs/sampled)
}
