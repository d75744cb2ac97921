package dsl

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/diag"
)

// Delivery is a choice about a multicast or an increment.
type Delivery = builder.Delivery

const (
	// Loopback delivers to the sender too, if it is among the receivers.
	Loopback = builder.Loopback
	// Linked keeps the path reserved for the next multicast, which must follow at once and go to the same receivers.
	Linked = builder.Linked
	// Posted asks for no answer to an increment, so no barrier can wait for it.
	Posted = builder.Posted
)

// Multicast starts writing bytes from L1 to the same address on each of the receivers, the sender left out.
// It may be [Linked], and have [Loopback].
func (n *NoC) Multicast(from Addr, receivers Receivers, to Addr, bytes Integer, choices ...Delivery) *NoC {
	if k := n.use(); k.canReach(receivers) && k.allows(choices, Loopback|Linked) {
		k.b.Multicast(from.address(k), receivers, to.address(k), k.integer(bytes), choices...)
	}
	return n
}

// SemaphoreMulticast starts writing the value of the core's own semaphore to the same one on each receiver.
// It counts as a write: the semaphore must not change until a Flush or a WriteBarrier. It may be [Linked], and have [Loopback].
func (n *NoC) SemaphoreMulticast(s Semaphore, receivers Receivers, choices ...Delivery) *NoC {
	switch k := n.use(); {
	case k.b.NoC != k.b.Spec.NoC:
		k.fail(diag.Unsupported, "a semaphore can be multicast only on the kernel's own NoC: choose that with dsl.UseNoC")
	case k.has(s) && k.canReach(receivers) && k.allows(choices, Loopback|Linked):
		k.b.MulticastSemaphore(s.id, receivers, choices...)
	}
	return n
}

// SemaphoreIncMulticast starts an atomic increment of a semaphore on each of the receivers, the sender left out.
// It may be [Posted], and have [Loopback]. Metalium 0.59 has no such request, so this sends one to each receiver.
func (n *NoC) SemaphoreIncMulticast(s Semaphore, receivers Receivers, increment Integer, choices ...Delivery) *NoC {
	if k := n.use(); k.has(s) && k.canReach(receivers) && k.allows(choices, Loopback|Posted) {
		k.b.IncrementAll(s.id, receivers, k.integer(increment), choices...)
	}
	return n
}

func (k *Kernel) allows(choices []Delivery, allowed Delivery) bool {
	if slices.ContainsFunc(choices, func(choice Delivery) bool { return choice&^allowed != 0 }) {
		k.fail(diag.Unsupported, "a multicast write cannot be Posted, nor an increment Linked")
		return false
	}
	return true
}

func (k *Kernel) canReach(receivers Receivers) bool {
	if lo.IsNil(receivers) {
		k.fail(diag.BadOperand, "the receivers are nil")
		return false
	}
	for _, sender := range k.b.Cores {
		if rect, grid := receivers.From(sender), k.b.Program.Chip.Grid(); !grid.Covers(rect) {
			k.fail(diag.OffGrid, "the receivers %v are not a rectangle within the grid %v", rect, grid)
			return false
		}
	}
	return true
}
