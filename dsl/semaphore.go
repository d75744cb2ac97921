package dsl

import (
	"github.com/tilewright/tilewright/chip"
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

// SemaphoreInc starts an atomic increment of a semaphore on any core. It goes over the kernel's own NoC, unless one is given.
func (n *NoC) SemaphoreInc(addr NoCAddr, increment Integer, noc ...int) *NoC {
	k := n.use()
	remote := k.remote(addr)
	switch {
	case len(noc) > 1 || len(noc) == 1 && noc[0] != 0 && noc[0] != 1:
		k.fail(diag.BadOperand, "the NoC must be 0 or 1, not %v", noc)
	case remote.Bank != nil:
		k.fail(diag.BadOperand, "the address is in DRAM, not of a semaphore")
	case len(noc) == 1:
		k.b.NoC = noc[0]
	}
	k.b.NoCSemaphoreInc(k.b.GetNoCAddr(remote.X, remote.Y, remote.Address), k.integer(increment))
	return n
}

// SemaphoreMulticast starts writing the value of the core's own semaphore to the same one on each receiver.
// It counts as a write: the semaphore must not change until a Flush or a WriteBarrier.
func (n *NoC) SemaphoreMulticast(s Semaphore, receivers chip.Receivers) *NoC {
	if k := n.use(); k.has(s) && k.canReach(receivers) {
		k.b.MulticastSemaphore(s.id, receivers)
	}
	return n
}
