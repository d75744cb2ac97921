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
	for i := range job.Pages {
		if job.Pages[i] == nil {
			job.Pages[i] = make([]byte, job.Plan.Buffers[i].Size())
		}
	}
	totals, err := job.Program.Code().Run(ctx, machine.Config{Buffers: job.Pages, Monitor: job.Monitor})
	result.Stats = device.Stats(totals.Stats)
	result.CoreStats = lo.MapValues(totals.ByCore, func(s machine.Stats, _ chip.Core) device.Stats { return device.Stats(s) })
	return err
}
