package main

import (
	"os"
	"runtime/debug"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

const standardStream = "-"

// textFile is the argument of every command that reads MLIR.
type textFile struct {
	File string `arg:"" help:"MLIR text, or - for standard input."`
}

func (f *textFile) source(s *session) (ir.Source, error) {
	if f.File == standardStream {
		return ir.ReadSource("<stdin>", s.stdin)
	}
	file, err := os.Open(f.File)
	if err != nil {
		return ir.Source{}, err
	}
	defer file.Close()
	return ir.ReadSource(f.File, file)
}

// programFile is the argument of the commands that build what they read.
type programFile struct {
	textFile
	Chip string `enum:"wormhole,blackhole" default:"wormhole" help:"The chip for a graph that names none: ${enum}."`
}

func (f *programFile) module(s *session) (*ir.Op, error) {
	source, err := f.source(s)
	if err != nil {
		return nil, err
	}
	return dialects.Parse(source)
}

// isWhole tells a program or a graph from bare kernels.
func isWhole(module *ir.Op) bool { return module.Attr(launch.ProgramAttr) != nil || isGraph(module) }

func isGraph(module *ir.Op) bool { return len(ttir.Graphs(module)) > 0 }

// build lowers and proves a module, and reports what did not stop that.
func (f *programFile) build(s *session, module *ir.Op) (*device.Program, error) {
	if isGraph(module) && module.Attr(ttcore.SystemDescAttr) == nil {
		ttcore.SetChip(module, map[string]chip.Chip{"wormhole": chip.Wormhole, "blackhole": chip.Blackhole}[f.Chip])
	}
	program, err := device.Build(module)
	if err == nil {
		s.reportAll(program.Warnings())
	}
	return program, err
}

// collectSeldom is for commands that keep nearly all they allocate, so that looking for garbage is wasted time.
func collectSeldom() { debug.SetGCPercent(400) }
