package main

import (
	"context"
	"fmt"
	"io"

	"github.com/alecthomas/kong"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/profile"
)

func init() {
	extraCommands = append(extraCommands, kong.DynamicCommand("profile", "Estimate where a program's time goes. It needs inputs only if its course depends on them.", "", &profileCmd{}))
}

type profileCmd struct {
	programFile
	runFlags
	HTML     string `placeholder:"FILE" help:"Write a self-contained page."`
	Perfetto string `placeholder:"FILE" help:"Write a timeline for Perfetto."`
	Pprof    string `placeholder:"FILE" help:"Write a profile for go tool pprof."`
}

func (c *profileCmd) Run(ctx context.Context, s *session) error {
	program, err := c.load(s, &c.programFile)
	if err != nil {
		return err
	}
	report, err := c.profile(ctx, s, program)
	if err != nil {
		return withoutOwnPositions(err)
	}
	summary := s.stdout
	for _, file := range []struct {
		path  string
		write func(io.Writer) error
	}{{c.HTML, report.WriteHTML}, {c.Perfetto, report.WritePerfetto}, {c.Pprof, report.WritePprof}} {
		if file.path == "" {
			continue
		}
		if err := s.write(file.path, file.write); err != nil {
			return err
		}
		if file.path == standardStream {
			summary = s.stderr
		}
	}
	_, err = fmt.Fprint(summary, report)
	return err
}

func (c *profileCmd) profile(ctx context.Context, s *session, program *device.Program) (*profile.Report, error) {
	if len(c.Input) == 0 && len(program.Unproved()) == 0 {
		return profile.Estimate(ctx, program)
	}
	inputs, err := c.inputs(s, program)
	if err != nil {
		return nil, err
	}
	return profile.Run(ctx, program, inputs)
}
