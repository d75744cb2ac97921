package builder

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// Program gathers declarations and kernels.
type Program struct {
	Chip chip.Chip
	launch.Program

	pos       diag.Pos
	functions []*ir.Op
	names     ir.Namer
	used      map[int]bool // buffers
}

// NewProgram starts a program with no launch.
func NewProgram(name string, c chip.Chip, pos diag.Pos) *Program {
	return &Program{Chip: c, Program: launch.Program{Version: launch.Version, Name: name}, pos: pos, used: map[int]bool{}}
}

// AddBuffer declares a buffer and returns its index.
func (p *Program) AddBuffer(buffer launch.Buffer) int {
	p.Buffers = append(p.Buffers, buffer)
	return len(p.Buffers) - 1
}

// Uses reports whether a kernel or a CB refers to a buffer.
func (p *Program) Uses(buffer int) bool { return p.used[buffer] }

// AddParam declares a parameter and returns its index.
func (p *Program) AddParam(param launch.Param) int {
	p.Params = append(p.Params, param)
	return len(p.Params) - 1
}

// AddLaunch starts a launch after all the others and returns its index.
func (p *Program) AddLaunch(name string) int {
	p.Launches = append(p.Launches, launch.Launch{Name: name})
	return len(p.Launches) - 1
}

// AddCB declares a CB. One that is declared alike on other cores is extended instead,
// so that it has one address on them all.
func (p *Program) AddCB(launchIndex int, cb launch.CB) {
	p.used[p.BufferNamed(cb.Over)] = true
	l := &p.Launches[launchIndex]
	for i, other := range l.CBs {
		alike := other.Index == cb.Index && other.Format == cb.Format && other.Pages == cb.Pages && other.PageSize == cb.PageSize && other.Over == cb.Over
		if alike && !other.Cores.Overlaps(cb.Cores) {
			l.CBs[i].Cores = chip.Gather(slices.Concat(other.Cores, cb.Cores).Cores())
			return
		}
	}
	l.CBs = append(l.CBs, cb)
}

// AddSemaphore declares a semaphore and returns its id: the lowest that is free on all its cores.
func (p *Program) AddSemaphore(launchIndex int, semaphore launch.Semaphore) int {
	l := &p.Launches[launchIndex]
	taken := func(s launch.Semaphore) bool { return s.ID == semaphore.ID && s.Cores.Overlaps(semaphore.Cores) }
	for semaphore.ID = 0; slices.ContainsFunc(l.Semaphores, taken); {
		semaphore.ID++
	}
	l.Semaphores = append(l.Semaphores, semaphore)
	return semaphore.ID
}

// AddScratch declares scratch memory and returns its index in the launch.
func (p *Program) AddScratch(launchIndex int, scratch launch.Scratch) int {
	l := &p.Launches[launchIndex]
	l.Scratch = append(l.Scratch, scratch)
	return len(l.Scratch) - 1
}

// Module is the program so far. Later declarations do not change it.
func (p *Program) Module() *ir.Op {
	program := p.Program
	program.Buffers, program.Launches = slices.Clone(program.Buffers), slices.Clone(program.Launches)
	for i := range program.Launches {
		program.Launches[i].CBs = slices.Clone(program.Launches[i].CBs)
	}
	module := ir.NewModule(p.pos)
	module.Body().Ops = slices.Clone(p.functions)
	module.Attrs.Set(launch.ProgramAttr, &program)
	ttcore.SetChip(module, p.Chip)
	return module
}
