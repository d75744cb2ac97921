package machine

import (
	"encoding/binary"
	"math"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	define(table{
		ttkernel.GetSemaphore:     gives(semaphoreAddress),
		ttkernel.NoCSemaphoreSet:  does(setSemaphore),
		ttkernel.SemaphoreWait:    waitForSemaphore(false),
		ttkernel.SemaphoreWaitMin: waitForSemaphore(true),
	})
}

func semaphoreAddress(t *Thread, in *instr) word {
	id := t.int(in, 0)
	if id < 0 || id >= chip.MaxSemaphores || t.Core.semaphores[id] == nil {
		t.fail(diag.Undeclared, "semaphore %d is not declared on this core", id)
		return word{}
	}
	return t.Core.semaphores[id].address(0)
}

func (t *Thread) semaphore(address word) (Span, bool) {
	span, ok := t.l1Span(t.Core, address, semaphoreSize)
	if ok && span.Region.Semaphore == nil {
		return span, t.fail(diag.BadAddress, "%s is not a semaphore", span.Region.Name)
	}
	return span, ok
}

func setSemaphore(t *Thread, in *instr) bool {
	span, ok := t.semaphore(t.word(in, 0))
	if ok {
		value := uint32(t.int(in, 1))
		binary.LittleEndian.PutUint32(t.machine.bytes(span), value)
		t.machine.monitor.SemaphoreSet(t, span, value)
	}
	return ok
}

func waitForSemaphore(atLeast bool) meaning {
	return does(func(t *Thread, in *instr) bool {
		span, ok := t.semaphore(t.word(in, 0))
		if !ok {
			return false
		}
		value, want := t.machine.word(span), uint32(t.int(in, 1))
		if value < want || value > want && !atLeast {
			return false
		}
		t.machine.monitor.SemaphoreWait(t, span, want, atLeast)
		return true
	})
}

func (m *machine) word(span Span) uint32 { return binary.LittleEndian.Uint32(m.bytes(span)) }

func isSemaphoreWait(op *ir.Op) bool {
	return op.Def == ttkernel.SemaphoreWait || op.Def == ttkernel.SemaphoreWaitMin
}

// AwaitedSemaphore is the wait that a thread is held up at, if it is for a semaphore.
func (t *Thread) AwaitedSemaphore() (semaphore Span, value uint32, atLeast, ok bool) {
	if t.fault != nil || !isSemaphoreWait(t.Op()) {
		return Span{}, 0, false, false
	}
	in := &t.instrs[t.pc]
	semaphore, ok = t.semaphore(t.word(in, 0))
	return semaphore, uint32(t.int(in, 1)), in.op.Def == ttkernel.SemaphoreWaitMin, ok
}

// MayWaitFor is false only if the thread's code has no wait for a semaphore.
func (t *Thread) MayWaitFor(semaphore *Region) bool {
	return t.waitsFor&(1<<semaphore.Semaphore.ID) != 0
}

func awaitedSemaphores(function *ir.Op) (ids uint32) {
	for op := range function.Walk() {
		if !isSemaphoreWait(op) {
			continue
		}
		source := op.Operands[0].Op
		if source != nil && source.Def == ttkernel.ReinterpretCast {
			source = source.Operands[0].Op
		}
		if source == nil || source.Def != ttkernel.GetSemaphore {
			return math.MaxUint32
		}
		id, known := arith.ConstantOf(source.Operands[0])
		if !known {
			return math.MaxUint32
		}
		ids |= 1 << uint32(id)
	}
	return ids
}
