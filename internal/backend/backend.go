// Package backend is the host's part of a run, which is the same for every back end:
// checking the caller's arrays, and converting them to and from pages.
package backend

import (
	"context"
	"errors"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/paging"
	"github.com/tilewright/tilewright/internal/run"
)

// Job is a run that is ready to start.
type Job struct {
	run.Settings
	Program *device.Program
	Plan    *launch.Plan
	// Pages has an entry for each buffer, as launch.Buffer.Store arranges it.
	// Inputs and constants come filled; the back end fills the outputs.
	Pages [][]byte
}

// Run checks the inputs, has the back end execute the job, and converts its outputs.
// Faults in the inputs are reported at pos, the caller's line.
func Run(ctx context.Context, program *device.Program, inputs device.Arrays, options []device.Option, pos diag.Pos,
	execute func(context.Context, *Job, *device.Result) error,
) (*device.Result, error) {
	if program.Code() == nil || ctx == nil {
		return nil, diag.List{diag.New(diag.BadOperand, pos, "a run needs a context, and a program that Build returned")}
	}
	job := &Job{}
	for _, option := range options {
		if option != nil {
			option(&job.Settings)
		}
	}
	program, err := program.WithParamsAt(job.Params, pos)
	if err != nil {
		return nil, err
	}
	job.Program, job.Plan = program, program.Code().Plan
	if err := errors.Join(ctx.Err(), checkInputs(job.Plan, inputs, pos).Err()); err != nil {
		return nil, err
	}
	for i := range job.Plan.Buffers {
		buffer := &job.Plan.Buffers[i]
		pages := buffer.Store(job.Plan.Chip, buffer.Data)
		if buffer.Role == launch.Input {
			pages = paging.EncodeStored(job.Plan.Chip, buffer, Elements(inputs[buffer.Name], buffer.Format))
		}
		job.Pages = append(job.Pages, pages)
	}

	result := &device.Result{Outputs: device.Arrays{}}
	if err := execute(ctx, job, result); err != nil {
		return nil, err
	}
	for i := range job.Plan.Buffers {
		if buffer := &job.Plan.Buffers[i]; buffer.Role == launch.Output {
			result.Outputs[buffer.Name] = arrayOf(buffer, paging.DecodeFrom(buffer.Banks(job.Plan.Chip), buffer, job.Pages[i]))
		}
	}
	return result, nil
}
