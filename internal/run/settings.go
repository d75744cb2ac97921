// Package run holds the settings of a run, which package device's options set and the back ends read.
package run

import (
	"time"

	"github.com/tilewright/tilewright/internal/machine"
)

// Settings are the options of a run.
type Settings struct {
	Timeout time.Duration
	Monitor machine.Monitor // watches a simulated run
}
