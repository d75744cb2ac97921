// Package dsl is what users write: programs of kernels, traced from Go into tt-mlir's IR.
//
// A kernel's Go function runs once, while the program is being described. Each call on its
// [Kernel], [NoC] or [DST] records an op for the device to run later. So a plain Go for unrolls
// and a plain Go if chooses what is recorded, while [Kernel.Range] and [Kernel.If] become a loop
// and a branch on the device.
//
// No call returns an error. [Program.Build] returns every fault, each with its Go line.
package dsl

import (
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/verify"
)

// Program is a program being described. One goroutine may use it at a time; different programs are independent.
type Program struct {
	b       *builder.Program
	faults  diag.List
	tracing *Kernel
}

// NewProgram starts a program for a chip.
func NewProgram(name string, chip Chip) *Program {
	pos, p := caller(), &Program{}
	if !chip.Valid() {
		p.faults.Addf(diag.BadDeclaration, pos, "there is no such chip as %v", chip).WithFix("use dsl.Wormhole or dsl.Blackhole, with a grid that it has")
		chip = Wormhole
	}
	p.b = builder.NewProgram(name, chip, pos)
	p.b.AddLaunch(name)
	return p
}

// use stands in a program that cannot build for one that NewProgram did not make.
func (p *Program) use() *Program {
	if p != nil && p.b != nil {
		return p
	}
	standIn := NewProgram("", Wormhole)
	standIn.faults.Addf(diag.BadOperand, caller(), "the program is nil or a zero value").WithFix("make it with dsl.NewProgram")
	return standIn
}

// NextLaunch ends a launch. Cores chosen by On from here on belong to the next, which starts when
// every kernel of this one has ended. Only buffers outlive a launch.
func (p *Program) NextLaunch(name string) { p.use().b.AddLaunch(name) }

// Module is the program as traced, before lowering. Its error is a diag.List.
func (p *Program) Module() (*ir.Op, error) {
	p = p.use()
	module := p.b.Module()
	if len(p.faults) == 0 {
		return module, nil
	}
	plan, _ := launch.Read(module) // the builder has just written it
	return nil, slices.Concat(verify.Declarations(plan), p.faults)
}

// MLIR is the program as traced, as text.
func (p *Program) MLIR() (string, error) {
	module, err := p.Module()
	if err != nil {
		return "", err
	}
	return module.String(), nil
}

// Build verifies and lowers the program. Its error is a diag.List of every fault.
func (p *Program) Build(options ...device.BuildOption) (*device.Program, error) {
	module, err := p.Module()
	if err != nil {
		return nil, err
	}
	return device.Build(module, options...)
}
