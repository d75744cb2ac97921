package machine

import (
	"math"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	define(table{scf.For: compileFor, scf.If: compileIf, scf.While: compileWhile})
}

func compileFor(c *compiler, op *ir.Op) {
	body := op.Body()
	counter, to, step := body.Args[0], op.Operands[1], op.Operands[2]
	c.move(op, body.Args[1:], op.Operands[scf.ForBounds:])
	enter := c.emitWith(op, enterLoop, counter, op.Operands[:scf.ForBounds]...)
	c.block(body)
	if len(c.instrs) == enter+1 && len(op.Results) == 0 { // the loop is all other threads' work
		c.instrs = c.instrs[:enter]
		return
	}
	c.move(op, body.Args[1:], body.Last().Operands)
	again := c.emitWith(op, repeatLoop, counter, counter, to, step)
	c.instrs[again].target, c.instrs[enter].target = enter+1, again+1
	c.move(op, op.Results, body.Args[1:])
}

func compileIf(c *compiler, op *ir.Op) {
	then, otherwise := op.Regions[0], op.Regions[1]
	skip := c.emitWith(op, jumpUnless, nil, op.Operands[0])
	c.block(then)
	c.move(op, op.Results, then.Last().Operands)
	c.instrs[skip].target = len(c.instrs)
	if len(otherwise.Ops) > 0 {
		leave := c.emitWith(op, jump, nil)
		c.block(otherwise)
		c.move(op, op.Results, otherwise.Last().Operands)
		c.instrs[skip].target, c.instrs[leave].target = leave+1, len(c.instrs)
	}
}

func compileWhile(c *compiler, op *ir.Op) {
	test, body := op.Regions[0], op.Regions[1]
	c.move(op, test.Args, op.Operands)
	start := len(c.instrs)
	c.block(test)
	c.move(op, op.Results, test.Last().Operands[1:])
	leave := c.emitWith(op, jumpUnless, nil, test.Last().Operands[0])
	c.move(op, body.Args, op.Results)
	c.block(body)
	c.move(op, test.Args, body.Last().Operands)
	again := c.emitWith(op, repeatWhile, nil)
	c.instrs[again].target, c.instrs[leave].target = start, again+1
}

// move copies values as if all at once.
func (c *compiler) move(op *ir.Op, to, from []*ir.Value) {
	if len(to) == 0 {
		return
	}
	targets := c.registersOf(to)
	c.emitWith(op, func(t *Thread, in *instr) bool {
		t.moving = t.moving[:0]
		for _, r := range in.args {
			t.moving = append(t.moving, t.registers[r])
		}
		for i, r := range targets {
			t.registers[r] = t.moving[i]
		}
		return true
	}, nil, from...)
}

func enterLoop(t *Thread, in *instr) bool {
	if step := t.int(in, 2); step < 1 {
		return t.fail(diag.BadCount, "a loop's step must be at least 1, not %d", step)
	}
	from, to := t.int(in, 0), t.int(in, 1)
	if budget := t.machine.MaxPasses; budget > 0 && int64(to-from) > budget && int64((to-from)/t.int(in, 2)) > budget {
		t.fail(diag.StepBudget, "this loop makes %d passes, and a launch may make %d", (to-from)/t.int(in, 2), budget)
		t.fault.WithFix(budgetFix)
		return false
	}
	t.registers[in.out] = t.word(in, 0)
	return from < to || jump(t, in)
}

func repeatLoop(t *Thread, in *instr) bool {
	counter := &t.registers[in.out]
	next := int64(counter.bits) + int64(t.word(in, 2).bits)
	if next > math.MaxInt32 {
		return t.fail(diag.BadCount, "the loop's counter overflows on its way to %d", t.int(in, 1))
	}
	counter.bits = int32(next)
	return counter.bits >= t.word(in, 1).bits || jumpBack(t, in)
}

func repeatWhile(t *Thread, in *instr) bool {
	t.whilePasses, t.lastWhile = t.whilePasses+1, in.op
	t.Core.whilePasses++
	return jumpBack(t, in)
}

func jumpUnless(t *Thread, in *instr) bool { return t.int(in, 0) != 0 || jump(t, in) }

func jump(t *Thread, in *instr) bool {
	t.pc = in.target - 1
	return true
}

// jumpBack uses up fuel, so that no loop keeps the scheduler out for long.
func jumpBack(t *Thread, in *instr) bool {
	t.Core.fuel--
	return jump(t, in)
}
