// Package run holds the settings of a run, which package device's options set and the back ends read.
package run

import (
	"io"
	"time"

	"github.com/tilewright/tilewright/internal/machine"
)

// Settings are the options of a run.
type Settings struct {
	Timeout       time.Duration
	AllowUnproved bool
	Params        map[string]float64
	Prints        io.Writer // of what kernels print; nil for standard error
	// Amend may change the manifest and the kernels that Metalium is about to get, by file name. Benchmarks run hand-written kernels with it.
	Amend func(files map[string][]byte)

	// The rest are the simulator's.
	Monitors      []machine.Monitor
	Progress      func(done, total int64)
	Hostile       bool
	Seed          uint64
	Poison        bool
	PoisonPadding bool
	CheckPadding  bool
	TrackWriters  bool
	Unchecked     bool
}
