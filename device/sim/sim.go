// Package sim runs programs on the built-in simulator, which is pure Go.
package sim

import (
	"context"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/verify"
)

// Run runs a program on one array for each of its inputs. It is deterministic, uses every
// processor of the host, and stops with the context's error if that is cancelled.
func Run(ctx context.Context, program *device.Program, inputs device.Arrays, options ...device.Option) (*device.Result, error) {
	return backend.Run(ctx, program, inputs, options, diag.Caller("github.com/tilewright/tilewright/device/sim"), simulate)
}

func simulate(ctx context.Context, job *backend.Job, result *device.Result) error {
	if job.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Timeout)
		defer cancel()
	}
	if job.CheckPadding {
		if err := checkPadding(ctx, job); err != nil {
			return err
		}
	}
	config := machine.Config{Buffers: job.Pages, Monitors: job.Monitors, Hostile: job.Hostile, Seed: job.Seed, Poison: job.Poison}
	if job.PoisonPadding {
		config.Ended = func(l *machine.Launch) { poisonResults(job, l) }
	}
	if job.Progress != nil {
		config.Progress = func(passes int64) { job.Progress(passes, job.Program.Proof().Passes) }
	}
	config.Monitors = append(config.Monitors, printers(job)...)
	if job.TrackWriters {
		config.Monitors = append(config.Monitors, trackWriters(job.Plan, result))
	}
	proof := job.Program.Proof()
	if job.Unchecked { // a monitor keeps the run in order, so that even a race has one outcome
		proof, config.Monitors = verify.Proof{}, append(config.Monitors, machine.Unmonitored{})
	}
	totals, err := proof.Run(ctx, job.Program.Code(), config)
	if err != nil {
		return err
	}
	if job.Progress != nil {
		job.Progress(totals.Passes, totals.Passes)
	}
	result.Stats = device.Stats(totals.Stats)
	result.CoreStats = lo.MapValues(totals.ByCore, func(s machine.Stats, _ chip.Core) device.Stats { return device.Stats(s) })
	return nil
}
