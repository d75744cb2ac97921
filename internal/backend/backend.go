// Package backend is the host's part of a run, which is the same for every back end:
// checking the caller's arrays, and converting them to and from pages.
package backend

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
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
	// Pages has an entry for each buffer. Inputs and constants come filled; the back end fills the outputs.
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
	job := &Job{Program: program, Plan: program.Code().Plan}
	for _, option := range options {
		if option != nil {
			option(&job.Settings)
		}
	}
	if err := errors.Join(ctx.Err(), checkInputs(job.Plan, inputs, pos).Err()); err != nil {
		return nil, err
	}
	for i := range job.Plan.Buffers {
		buffer := &job.Plan.Buffers[i]
		pages := buffer.Data
		if buffer.Role == launch.Input {
			pages = paging.Encode(buffer, Elements(inputs[buffer.Name], buffer.Format))
		}
		job.Pages = append(job.Pages, pages)
	}

	result := &device.Result{Outputs: device.Arrays{}}
	if err := execute(ctx, job, result); err != nil {
		return nil, err
	}
	for i := range job.Plan.Buffers {
		if buffer := &job.Plan.Buffers[i]; buffer.Role == launch.Output {
			result.Outputs[buffer.Name] = toArray(paging.Decode(buffer, job.Pages[i]), buffer)
		}
	}
	return result, nil
}

// Elements is an array's elements as a buffer of this format takes them.
func Elements(array device.Array, format chip.Format) paging.Elements {
	if format.IsInteger() {
		return paging.Elements{Ints: lo.Map(array.Int64s(), func(n int64, _ int) uint32 { return uint32(n) })}
	}
	return paging.Elements{Floats: array.Float32s()}
}

func toArray(elements paging.Elements, buffer *launch.Buffer) device.Array {
	switch {
	case buffer.Format == chip.Int32:
		return device.NewArray(lo.Map(elements.Ints, func(n uint32, _ int) int32 { return int32(n) }), buffer.Shape...)
	case buffer.Format.IsInteger():
		return device.NewArray(elements.Ints, buffer.Shape...)
	}
	return device.NewArray(elements.Floats, buffer.Shape...)
}

func checkInputs(plan *launch.Plan, inputs device.Arrays, pos diag.Pos) (faults diag.List) {
	var names []string
	for i := range plan.Buffers {
		if buffer := &plan.Buffers[i]; buffer.Role == launch.Input {
			names = append(names, buffer.Name)
			array, given := inputs[buffer.Name]
			fault := diag.New(diag.BadArray, pos, "input %q is missing", buffer.Name)
			if given {
				fault = CheckArray(array, buffer, pos)
			}
			if fault != nil {
				faults = append(faults, fault.WithNote(buffer.Pos, "declared here"))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if !slices.Contains(names, name) {
			faults.Addf(diag.BadArray, pos, "the program has no input %q: its inputs are %q", name, names)
		}
	}
	return faults
}

// CheckArray reports why an array cannot fill a buffer, or gives nil.
func CheckArray(array device.Array, buffer *launch.Buffer, pos diag.Pos) *diag.Diagnostic {
	switch {
	case !slices.Equal(array.Shape(), buffer.Shape):
		return diag.New(diag.BadArray, pos, "the array for %q has shape %v, not %v", buffer.Name, array.Shape(), buffer.Shape)
	case array.Len() != buffer.Elements():
		return diag.New(diag.BadArray, pos, "the array for %q has %d elements, but its shape %v needs %d", buffer.Name, array.Len(), buffer.Shape, buffer.Elements())
	case !buffer.Format.IsInteger():
		return nil
	case !array.IsInteger():
		return diag.New(diag.BadArray, pos, "the array for %q holds floating-point numbers, but the buffer is %v", buffer.Name, buffer.Format)
	}
	low, high := int64(0), int64(1)<<(8*buffer.Format.ElementBytes())-1
	if buffer.Format == chip.Int32 {
		low, high = math.MinInt32, math.MaxInt32
	}
	if i := slices.IndexFunc(array.Int64s(), func(n int64) bool { return n < low || n > high }); i >= 0 {
		return diag.New(diag.BadArray, pos, "element %d of %q is %d, which %v cannot hold", i, buffer.Name, array.Int64s()[i], buffer.Format)
	}
	return nil
}
