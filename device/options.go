package device

import (
	"time"

	"github.com/tilewright/tilewright/internal/run"
)

// Option changes how a program is run. Every back end takes the same options.
type Option func(*run.Settings)

// Timeout ends a run that takes longer.
func Timeout(limit time.Duration) Option { return func(s *run.Settings) { s.Timeout = limit } }

// AllowUnproved lets Metalium run a program whose synchronization is unproved. It may then hang the card, or race.
func AllowUnproved() Option { return func(s *run.Settings) { s.AllowUnproved = true } }

// Progress has the simulator call report now and then, on the goroutine that called Run, and last with done equal to total.
// The unit is passes of loops. Until then, total is 0 if it depends on data.
func Progress(report func(done, total int64)) Option {
	return func(s *run.Settings) { s.Progress = report }
}

// HostileSchedule has the simulator starve threads, and land transfers late and out of order, as far as the chip may.
// The seed chooses the schedule. A proved program gives the same answer on all of them.
func HostileSchedule(seed uint64) Option {
	return func(s *run.Settings) { s.Hostile, s.Seed = true, seed }
}

// Poison has the simulator start L1, outputs and intermediates full of huge numbers, where it would have zeros.
// On the chip they hold whatever was there before.
func Poison() Option { return func(s *run.Settings) { s.Poison = true } }

// PoisonPadding has the simulator fill the padding of tiled intermediates and outputs with huge numbers after each launch.
// It shows whether a later launch lets padding into its results. The padding of inputs is always zero.
func PoisonPadding() Option { return func(s *run.Settings) { s.PoisonPadding = true } }

// CheckPadding has the simulator fail if a real element of an output depends on an input's padding, as a sum of exp(x) does.
// That takes one more run for each input that has padding. A plain sum, which counts on the zeros there, fails too.
func CheckPadding() Option { return func(s *run.Settings) { s.CheckPadding = true } }

// TrackWriters has the simulator set [Result.Writers].
func TrackWriters() Option { return func(s *run.Settings) { s.TrackWriters = true } }

// Unchecked has the simulator leave out its checks of what the build left unproved. A race then just happens.
func Unchecked() Option { return func(s *run.Settings) { s.Unchecked = true } }
