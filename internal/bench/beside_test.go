package bench

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
)

// besideTTSim times the simulator from host arrays to host arrays. If ttsim is named in the environment, it then
// runs the same program there, and reports how many times longer Metalium took to write, run and read.
func besideTTSim(b *testing.B, program *device.Program, inputs device.Arrays) {
	b.Helper()
	for b.Loop() {
		_, err := sim.Run(b.Context(), program, inputs)
		require.NoError(b, err)
	}
	if hasTTSim(program.Chip()) {
		result, err := metalium.Run(b.Context(), program, inputs)
		require.NoError(b, err)
		reportRatio(b, result.Timings.Write+result.Timings.Run+result.Timings.Read)
	}
}

func hasTTSim(c chip.Chip) bool {
	return os.Getenv("TT_METAL_HOME") != "" && os.Getenv("TTSIM_"+strings.ToUpper(c.Facts().Name)) != ""
}

// reportRatio follows a benchmark's loop with the time that the vendor's tools took for one pass of it.
func reportRatio(b *testing.B, vendor time.Duration) {
	b.ReportMetric(float64(vendor.Microseconds())/1000, "vendor-ms")
	b.ReportMetric(float64(vendor)*float64(b.N)/float64(b.Elapsed()), "times-faster")
}
