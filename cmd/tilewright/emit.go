package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/cpp"
	"github.com/tilewright/tilewright/verify"
)

type emitCmd struct {
	programFile
	Output   string `short:"o" placeholder:"DIR" xor:"export" help:"Export a project that builds with CMake and runs with no Go."`
	Python   string `placeholder:"FILE.py" xor:"export" help:"Export a Python module that runs the kernels on ttnn tensors."`
	Metalium string `enum:"installed,0.59,current" default:"installed" help:"The release to write for: ${enum}. If none is installed, that means 0.59."`
	runFlags
}

func (c *emitCmd) Run(s *session) error {
	if c.Output == "" && len(c.Input) > 0 {
		return usageError{errors.New("--input is for a project, which -o exports")}
	}
	collectSeldom()
	module, err := c.module(s)
	if err != nil {
		return err
	}
	profile := cpp.Profile(c.Metalium)
	if c.Metalium == "installed" {
		profile = metalium.InstalledProfile()
	}
	if !isWhole(module) && c.Output == "" && c.Python == "" {
		if err := verify.Ops(module).Err(); err != nil {
			return err
		}
		return printKernels(s, profile, module)
	}
	program, err := c.build(s, module)
	if err == nil {
		program, err = c.withParams(program)
	}
	switch {
	case err != nil:
		return err
	case c.Python != "":
		return metalium.ExportPython(c.Python, program, c.options(profile)...)
	case c.Output != "":
		return c.exportProject(s, program, profile)
	}
	return printKernels(s, profile, program.Module())
}

func (c *emitCmd) exportProject(s *session, program *device.Program, profile cpp.Profile) error {
	inputs, err := c.inputs(s, program)
	if err != nil {
		return err
	}
	return withoutOwnPositions(metalium.ExportProject(c.Output, program, inputs, c.options(profile)...))
}

func (c *emitCmd) options(profile cpp.Profile) []metalium.ExportOption {
	if c.AllowUnproved {
		return []metalium.ExportOption{metalium.ForProfile(profile), metalium.ExportUnproved()}
	}
	return []metalium.ExportOption{metalium.ForProfile(profile)}
}

func noKernel(module *ir.Op) error {
	return diag.List{diag.New(diag.BadDeclaration, module.Pos, "there is no kernel here: no function has a ttkernel.thread attribute")}
}

func printKernels(s *session, profile cpp.Profile, module *ir.Op) error {
	sources, err := profile.Emit(module)
	if err != nil {
		return err
	}
	if len(sources) == 0 {
		return noKernel(module)
	}
	for i, source := range sources {
		if i > 0 {
			fmt.Fprintln(s.stdout)
		}
		if _, err := io.WriteString(s.stdout, source.Standalone()); err != nil {
			return err
		}
	}
	return nil
}
