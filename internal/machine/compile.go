package machine

import (
	"maps"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/taint"
	"github.com/tilewright/tilewright/ir"
)

// code is what one thread of a kernel runs.
type code struct {
	thread    chip.Thread
	instrs    []instr
	registers []word // as they start, with the constants in place
}

// instr is one step of an op. Its args are the registers of the op's operands, in the row's order.
type instr struct {
	run    step
	op     *ir.Op
	args   []register
	out    register
	target int // of a jump
}

// register 0 stands for an operand that is left out.
type register int32

// step runs an instruction. It returns false if the thread must wait and try again, or has failed.
type step func(t *Thread, in *instr) bool

// meaning compiles an op for one of the threads that act on it.
type meaning func(c *compiler, op *ir.Op)

type table map[*ir.OpDef]meaning

// meanings is filled by the ops_*.go files as the package starts.
var meanings = table{}

func define(ops table) { maps.Copy(meanings, ops) }

// Runs reports whether the machine has a meaning for the row.
func Runs(def *ir.OpDef) bool { return meanings[def] != nil || def.Unit != ir.NoUnit || def.Terminator }

// does is the meaning of an op that is one step.
func does(run step) meaning { return func(c *compiler, op *ir.Op) { c.emit(op, run) } }

// gives is the meaning of an op that computes a value and never waits.
func gives(value func(t *Thread, in *instr) word) meaning {
	return does(func(t *Thread, in *instr) bool {
		t.registers[in.out] = value(t, in)
		return t.fault == nil
	})
}

// nothing is the meaning of an op that the model has no state for.
func nothing(*compiler, *ir.Op) {}

type compiler struct {
	*code
	plan     *launch.Plan
	launch   *Launch
	kernel   launch.Function
	assigned map[*ir.Value]register
	needed   map[*ir.Value]bool
	faults   *diag.List

	loads    taint.Loads // set only when compiling for a run without data
	guessing *ir.Op      // the load that steers the region being compiled
}

func compile(plan *launch.Plan, l *Launch, kernel launch.Function, thread chip.Thread, loads taint.Loads, faults *diag.List) *code {
	c := &compiler{
		code: &code{thread: thread, registers: make([]word, 1)}, plan: plan, launch: l, kernel: kernel,
		assigned: map[*ir.Value]register{nil: 0}, needed: map[*ir.Value]bool{}, faults: faults, loads: loads,
	}
	c.markNeeded(kernel.Func.Body())
	c.block(kernel.Func.Body())
	return c.code
}

// acts reports whether the op is part of this thread's code.
func (c *compiler) acts(op *ir.Op) bool {
	if op.Def.Effect != ir.Writes {
		return c.needed[op.Result()]
	}
	return op.Def.Threads == 0 || op.Def.Threads&c.thread != 0
}

func (c *compiler) markNeeded(block *ir.Block) {
	for _, op := range slices.Backward(block.Ops) {
		for _, region := range op.Regions {
			c.markNeeded(region)
		}
		if c.acts(op) {
			for _, v := range op.Operands {
				c.needed[v] = true
			}
		}
	}
}

func (c *compiler) block(block *ir.Block) {
	for _, op := range block.Ops {
		if !c.acts(op) || c.loads != nil && c.blindly(op) {
			continue
		}
		if op.Def.Threads&(chip.Math|chip.Pack) != 0 {
			c.setUp(op)
		}
		switch {
		case meanings[op.Def] != nil:
			meanings[op.Def](c, op)
		case !Runs(op.Def):
			c.refuse(op, "%v cannot be verified or simulated", op.Def)
		}
	}
}

// refuse reports an op that the model cannot run, once for all the threads of its kernel.
func (c *compiler) refuse(op *ir.Op, format string, args ...any) {
	fault := diag.New(diag.Unsupported, op.Pos, format, args...)
	if !slices.ContainsFunc(*c.faults, func(d *diag.Diagnostic) bool { return d.Pos == fault.Pos && d.Message == fault.Message }) {
		*c.faults = append(*c.faults, fault)
	}
}

func (c *compiler) register(v *ir.Value) register {
	r, ok := c.assigned[v]
	if !ok {
		r = register(len(c.registers))
		bits, _ := arith.ConstantOf(v)
		c.assigned[v], c.registers = r, append(c.registers, word{bits: bits})
	}
	return r
}

func (c *compiler) registersOf(values []*ir.Value) []register {
	registers := make([]register, len(values))
	for i, v := range values {
		registers[i] = c.register(v)
	}
	return registers
}

// emit appends a step that sees the op's operands and result.
func (c *compiler) emit(op *ir.Op, run step) { c.emitWith(op, run, op.Result(), op.Operands...) }

// emitWith appends a step that sees any values, and returns its index.
func (c *compiler) emitWith(op *ir.Op, run step, out *ir.Value, args ...*ir.Value) int {
	c.instrs = append(c.instrs, instr{run: run, op: op, args: c.registersOf(args), out: c.register(out)})
	return len(c.instrs) - 1
}
