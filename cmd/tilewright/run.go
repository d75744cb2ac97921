package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
)

type runCmd struct {
	programFile
	runFlags
	Output   []string      `short:"o" sep:"none" placeholder:"[NAME=]FILE" help:"A .npy, .npz or .safetensors file, or -, for one output or for all. With none, a summary is printed."`
	Backend  string        `short:"b" enum:"sim,metalium" default:"sim" help:"Where to run: ${enum}."`
	Timeout  time.Duration `placeholder:"DURATION" help:"End a run that takes longer, such as 30s."`
	Progress string        `enum:"auto,always,never" default:"auto" help:"When to show a progress bar: ${enum}. The first means on a terminal, after a second."`
}

func (c *runCmd) Run(ctx context.Context, s *session) error {
	program, err := c.load(s, &c.programFile)
	if err != nil {
		return err
	}
	files, err := destinations(c.Output, program)
	if err != nil {
		return err
	}
	inputs, err := c.inputs(s, program)
	if err != nil {
		return err
	}
	result, err := c.run(ctx, s, program, inputs)
	if err != nil {
		return withoutOwnPositions(err)
	}
	if len(files) == 0 {
		summarize(s.stdout, buffersOf(program, launch.Output), result.Outputs)
	}
	for _, file := range files {
		if err := s.write(file.path, func(w io.Writer) error { return file.encode(w, result.Outputs) }); err != nil {
			return err
		}
	}
	return nil
}

func (c *runCmd) run(ctx context.Context, s *session, program *device.Program, inputs device.Arrays) (*device.Result, error) {
	options := []device.Option{device.Timeout(c.Timeout)}
	if c.AllowUnproved {
		options = append(options, device.AllowUnproved())
	}
	if bar := startProgress(s, c.Progress, program.Name()); bar != nil {
		defer bar.stop()
		options = append(options, device.Progress(bar.report))
	}
	return lo.Ternary(c.Backend == "sim", sim.Run, metalium.Run)(ctx, program, inputs, options...)
}

// withoutOwnPositions keeps a fault in the arrays from pointing at this file, which is the caller of the back end.
func withoutOwnPositions(err error) error {
	faults, _ := errors.AsType[diag.List](err)
	for _, fault := range faults {
		if fault.Rule == diag.BadArray {
			fault.Pos = diag.Pos{}
		}
	}
	return err
}

func summarize(w io.Writer, names []string, outputs device.Arrays) {
	for _, name := range names {
		array := outputs[name]
		if array.IsInteger() {
			describe(w, name, array.Shape(), array.Int64s())
		} else {
			describe(w, name, array.Shape(), array.Float32s())
		}
	}
}

func describe[T float32 | int64](w io.Writer, name string, shape []int, values []T) {
	const shown = 4
	mean := lo.SumBy(values, func(x T) float64 { return float64(x) }) / float64(len(values))
	fmt.Fprintf(w, "%q %v: min %v, max %v, mean %.6g, first %v\n", name, shape, slices.Min(values), slices.Max(values), mean, values[:min(len(values), shown)])
}
