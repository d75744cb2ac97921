package machine

import (
	"fmt"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
)

// Thread is one processor of one core, running its kernel.
type Thread struct {
	ID     int // counts the threads of a launch from 0
	Kind   chip.Thread
	Core   *Core
	Kernel launch.Function
	Vague  Vagueness

	machine     *machine
	instrs      []instr
	pc          int
	registers   []word
	moving      []word
	coreIndex   int // among the kernel's cores
	exited      bool
	stuck       bool // as the adversary last found it
	fault       *diag.Diagnostic
	pending     []Transfer // issued, and yet to land
	issued      int
	waitsFor    uint32
	whilePasses int64
	lastWhile   *ir.Op
	mover       mover
}

// word is a register. An address remembers the region that it was derived from, so that
// leaving the region is a fault wherever the device happens to put the next one.
type word struct {
	bits   int32
	origin int32 // a region's ID, or 0
	node   node  // of a NoC address
}

// Op is the op that the thread is at. After the last, it is the kernel's function.
func (t *Thread) Op() *ir.Op {
	if t.pc >= len(t.instrs) {
		return t.Kernel.Func
	}
	return t.instrs[t.pc].op
}

// Exited reports whether the thread has reached the end of its kernel.
func (t *Thread) Exited() bool { return t.exited }

// Issued counts the thread's transfers so far.
func (t *Thread) Issued() int { return t.issued }

// run goes on for so many steps, or until the thread must wait or the core is out of fuel. It reports whether anything happened.
func (t *Thread) run(steps int) (moved bool) {
	if t.exited || t.fault != nil {
		return false
	}
	for ; t.pc < len(t.instrs); t.pc++ {
		if in := &t.instrs[t.pc]; steps == 0 || t.Core.fuel <= 0 || !in.run(t, in) {
			return moved
		}
		moved, steps = true, steps-1
	}
	t.exited = true
	t.machine.monitor.Exit(t)
	return true
}

func (t *Thread) word(in *instr, operand int) word { return t.registers[in.args[operand]] }

// int is an operand that steers the program: a count, an index or a condition.
func (t *Thread) int(in *instr, operand int) int { return int(t.word(in, operand).bits) }

func (in *instr) has(operand int) bool { return in.args[operand] != 0 }

// Diagnostic describes a fault of the op that the thread is at.
func (t *Thread) Diagnostic(rule diag.Rule, format string, args ...any) *diag.Diagnostic {
	return &diag.Diagnostic{
		Rule: rule, Pos: t.Op().Pos, Message: fmt.Sprintf(format, args...), Cores: []chip.Core{t.Core.Core}, Thread: t.Kind,
	}
}

// fail stops the thread for good at its first fault. It returns false, for a step to return.
func (t *Thread) fail(rule diag.Rule, format string, args ...any) bool {
	if t.fault == nil {
		t.fault = t.Diagnostic(rule, format, args...)
	}
	return false
}
