// Package device holds what every back end shares: a built program, host arrays, results and run options.
// Packages sim and metalium, beneath it, run programs.
package device

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering"
	"github.com/tilewright/tilewright/lowering/cpp"
	"github.com/tilewright/tilewright/lowering/graph"
	"github.com/tilewright/tilewright/verify"
)

// Program is lowered and verified. It never changes, and can be run any number of times, concurrently too.
type Program struct {
	module   *ir.Op
	code     *machine.Program
	warnings diag.List
	proof    verify.Proof
	proving  verify.Options
}

// BuildOption changes how a program is built.
type BuildOption func(*buildSettings)

type buildSettings struct {
	unoptimized bool
	verify.Options
}

// Unoptimized leaves out the passes that only make a program smaller or faster.
func Unoptimized() BuildOption { return func(s *buildSettings) { s.unoptimized = true } }

// SkipProof builds without proving anything about what the program does when it runs, so it counts as unproved.
// With [Unchecked] and [HostileSchedule], it shows what harm a fault does.
func SkipProof() BuildOption { return func(s *buildSettings) { s.Skip = true } }

// StrictOrdering refuses the usual idiom of multicasting data and then a flag with no barrier between.
// The vendor's kernels rely on those arriving in order, but its documents do not promise it.
func StrictOrdering() BuildOption { return func(s *buildSettings) { s.Strict = true } }

// LoopBudget sets how many loop passes all threads may make in a launch before the build refuses it as endless.
// A 64th of them may be of while loops. The default is 2^30; a matmul of side 4,096 makes about 2^23.
func LoopBudget(passes int64) BuildOption {
	return func(s *buildSettings) { s.Budget = max(passes, 1) }
}

// Build lowers and verifies a copy of a module of kernels, or of one graph. It is the only way to make a Program. Its error is a diag.List.
func Build(module *ir.Op, options ...BuildOption) (*Program, error) {
	var settings buildSettings
	for _, option := range options {
		option(&settings)
	}
	p := &Program{module: module.Clone(), proving: settings.Options}
	var checked ir.Attr
	declarations := func(module *ir.Op) diag.List { // again only if a pass has declared more
		if checked != nil && checked == module.Attr(launch.ProgramAttr) {
			return nil
		}
		checked = module.Attr(launch.ProgramAttr)
		return checkDeclarations(module)
	}
	stages := []func(*ir.Op) diag.List{verify.Ops, graph.Lower, declarations}
	for _, pass := range lowering.Passes() {
		if !pass.Optional || !settings.unoptimized {
			stages = append(stages, pass.Run)
		}
	}
	prove := func(*ir.Op) (faults diag.List) {
		p.proof, faults = verify.Prove(p.code, settings.Options)
		return append(faults, verify.CodeSize(p.code.Plan)...)
	}
	for _, stage := range append(stages, verify.Ops, declarations, p.compile, prove) {
		p.warnings = append(p.warnings, stage(p.module)...)
		if err := p.warnings.Err(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func checkDeclarations(module *ir.Op) diag.List {
	plan, err := launch.Read(module)
	if err != nil {
		return diag.List{diag.New(diag.BadDeclaration, module.Pos, "%v", err)}
	}
	return verify.Declarations(plan)
}

func (p *Program) compile(module *ir.Op) (faults diag.List) {
	plan, _ := launch.Read(module) // checkDeclarations has read it
	p.code, faults = machine.Compile(plan)
	return faults
}

// Name is the program's name.
func (p *Program) Name() string { return p.code.Plan.Name }

// Chip is the chip that the program was built for.
func (p *Program) Chip() chip.Chip { return p.code.Plan.Chip }

// Warnings are the diagnostics that did not stop the build.
func (p *Program) Warnings() diag.List { return p.warnings }

// Unproved is each part of the program that the build could not prove, because it depends on data.
// The simulator checks those parts as it runs. If there are none, the program neither hangs nor races on any input.
func (p *Program) Unproved() diag.List { return p.proof.Unproved }

// Proof is what the build found out, as back ends see it.
func (p *Program) Proof() verify.Proof { return p.proof }

// MLIR is the lowered program as text.
func (p *Program) MLIR() string { return p.module.String() }

// Module is the lowered IR, which must not be changed.
func (p *Program) Module() *ir.Op { return p.module }

// Kernels is the Metalium C++ of each kernel.
func (p *Program) Kernels() ([]cpp.Source, error) { return cpp.Emit(p.module) }

// Code is the program as back ends see it. It is nil for a nil or zero Program.
func (p *Program) Code() *machine.Program {
	if p == nil {
		return nil
	}
	return p.code
}
