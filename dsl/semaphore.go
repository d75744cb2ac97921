package dsl

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

func (s Semaphore) address(k *Kernel) *ir.Value {
	if !k.has(s) {
		return k.b.Const(0)
	}
	return k.b.Semaphore(s.id)
}

// has reports whether every core of the kernel has the semaphore, and fails if not. Elsewhere its id may be another's.
func (k *Kernel) has(s Semaphore) bool {
	if !k.owns("semaphore", s.launchOf) {
		return false
	}
	for _, core := range k.b.Cores {
		if !s.cores.Contains(core) {
			k.fail(diag.Undeclared, "the semaphore is not declared on core %v: declare it on senders and receivers alike", core)
			return false
		}
	}
	return true
}

// SemaphoreWait waits until the core's own semaphore equals the value.
func (n *NoC) SemaphoreWait(s Semaphore, value Integer) *NoC {
	if k := n.use(); k.has(s) {
		k.b.SemaphoreWait(k.b.SemaphorePointer(s.id), k.integer(value))
	}
	return n
}

// SemaphoreWaitMin waits until the core's own semaphore is at least the value.
func (n *NoC) SemaphoreWaitMin(s Semaphore, value Integer) *NoC {
	if k := n.use(); k.has(s) {
		k.b.SemaphoreWaitMin(k.b.SemaphorePointer(s.id), k.integer(value))
	}
	return n
}

// SemaphoreSet stores to the core's own semaphore.
func (n *NoC) SemaphoreSet(s Semaphore, value Integer) *NoC {
	if k := n.use(); k.has(s) {
		k.b.NoCSemaphoreSet(k.b.SemaphorePointer(s.id), k.integer(value))
	}
	return n
}

// SemaphoreInc starts an atomic increment of a semaphore on any core. Giving a NoC is short for [NoC.On].
func (n *NoC) SemaphoreInc(addr NoCAddr, increment Integer, noc ...int) *NoC {
	switch len(noc) {
	case 0:
		n.increment(addr, increment)
	case 1:
		n.On(noc[0]).increment(addr, increment)
	default:
		n.use().fail(diag.BadOperand, "an increment goes over one NoC, not %v", noc)
	}
	return n
}

// SemaphoreIncPosted is SemaphoreInc without an answer, so no barrier can wait for it.
func (n *NoC) SemaphoreIncPosted(addr NoCAddr, increment Integer) *NoC {
	n.increment(addr, increment, Posted)
	return n
}

func (n *NoC) increment(addr NoCAddr, by Integer, choices ...Delivery) {
	k := n.use()
	if remote := k.remote(addr); k.inL1(remote) {
		k.b.Increment(remote, k.integer(by), choices...)
	}
}
