package device

import (
	"time"

	"github.com/tilewright/tilewright/internal/run"
)

// Option changes how a program is run. Every back end takes the same options.
type Option func(*run.Settings)

// Timeout ends a run that takes longer.
func Timeout(limit time.Duration) Option { return func(s *run.Settings) { s.Timeout = limit } }
