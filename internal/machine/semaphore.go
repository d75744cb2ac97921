package machine

import (
	"encoding/binary"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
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
		value, want := binary.LittleEndian.Uint32(t.machine.bytes(span)), uint32(t.int(in, 1))
		if value < want || value > want && !atLeast {
			return false
		}
		t.machine.monitor.SemaphoreWait(t, span, want, atLeast)
		return true
	})
}
