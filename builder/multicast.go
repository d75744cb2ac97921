package builder

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// Delivery is a set of choices about a multicast or an increment.
type Delivery uint8

// The choices.
const (
	Loopback Delivery = 1 << iota // a sender that is among the receivers gets it too
	Linked                        // the path stays reserved for the next multicast
	Posted                        // nothing answers it, so no barrier can wait for it
)

func has(choices []Delivery, choice Delivery) bool {
	return lo.SomeBy(choices, func(c Delivery) bool { return c&choice != 0 })
}

func mark(op *ir.Op, attr string, set bool) {
	if set {
		op.Attrs.Set(attr, ir.Bool(true))
	}
}

// fanout is the rectangle of a multicast, with its corners in the order that the NoC wants.
type fanout struct {
	XStart, YStart, XEnd, YEnd, Count *ir.Value
}

// toAll calls send with the receivers' rectangle, on each core that has a receiver other than itself.
func (k *Kernel) toAll(receivers chip.Receivers, send func(fanout), choices ...Delivery) {
	count := k.PerCore("receivers", func(sender chip.Core) int {
		rect := receivers.From(sender)
		if rect.Contains(sender) && (!has(choices, Loopback) || rect.Count() == 1) {
			return rect.Count() - 1
		}
		return rect.Count()
	})
	k.unlessZero(count, func() { send(k.fanoutTo(receivers, count)) })
}

func (k *Kernel) unlessZero(n *ir.Value, then func()) {
	switch value, known := arith.ConstantOf(n); {
	case !known:
		k.If(k.Compare(arith.NE, n, k.Const(0)), then, nil)
	case value != 0:
		then()
	}
}

func (k *Kernel) fanoutTo(receivers chip.Receivers, count *ir.Value) fanout {
	corners := func(sender chip.Core) (start, end chip.Core) {
		rect := receivers.From(sender)
		if k.NoC == 1 { // it runs the other way round
			rect.First, rect.Last = rect.Last, rect.First
		}
		return k.Program.Chip.Translate(rect.First), k.Program.Chip.Translate(rect.Last)
	}
	return fanout{
		XStart: k.PerCore("x_start", func(c chip.Core) int { start, _ := corners(c); return start.X }),
		YStart: k.PerCore("y_start", func(c chip.Core) int { start, _ := corners(c); return start.Y }),
		XEnd:   k.PerCore("x_end", func(c chip.Core) int { _, end := corners(c); return end.X }),
		YEnd:   k.PerCore("y_end", func(c chip.Core) int { _, end := corners(c); return end.Y }),
		Count:  count,
	}
}

func (k *Kernel) multicastAddress(f fanout, address *ir.Value) *ir.Value {
	return k.GetNoCMulticastAddr(f.XStart, f.YStart, f.XEnd, f.YEnd, address)
}

// Multicast starts a write of local L1 to the same address on each receiver.
func (k *Kernel) Multicast(from *ir.Value, receivers chip.Receivers, to, size *ir.Value, choices ...Delivery) {
	write := lo.Ternary(isOnePacket(k.Program.Chip, size), k.NoCAsyncWriteMulticastOnePacket, k.NoCAsyncWriteMulticast)
	if has(choices, Loopback) {
		write = k.NoCAsyncWriteMulticastLoopbackSrc
		// A multicast to the sender alone can hang the chip.
		alone := k.PerCore("alone", func(c chip.Core) int { return lo.Ternary(receivers.From(c) == chip.Rect{First: c, Last: c}, 1, 0) })
		k.unlessZero(alone, func() { k.Write(from, k.Here(to), size) })
	}
	k.toAll(receivers, func(f fanout) {
		mark(write(from, size, f.Count, f.XStart, f.YStart, f.XEnd, f.YEnd, to), "linked", has(choices, Linked))
	}, choices...)
}

// MulticastSemaphore starts a write of a local semaphore's value to the same semaphore on each receiver.
func (k *Kernel) MulticastSemaphore(id int, receivers chip.Receivers, choices ...Delivery) {
	write := lo.Ternary(has(choices, Loopback), k.NoCSemaphoreSetMulticastLoopbackSrc, k.NoCSemaphoreSetMulticast)
	k.toAll(receivers, func(f fanout) {
		mark(write(k.Semaphore(id), k.multicastAddress(f, k.Semaphore(id)), f.Count), "linked", has(choices, Linked))
	}, choices...)
}

// Increment starts an atomic increment of a word in L1.
func (b *Builder) Increment(at Remote, by *ir.Value, choices ...Delivery) {
	mark(b.NoCSemaphoreInc(b.NoCAddress(at), by), "posted", has(choices, Posted))
}

// IncrementAll starts an atomic increment of a semaphore on each receiver.
func (k *Kernel) IncrementAll(id int, receivers chip.Receivers, by *ir.Value, choices ...Delivery) {
	if has(choices, Loopback) { // the op has no such form
		among := k.PerCore("among_receivers", func(c chip.Core) int { return lo.Ternary(receivers.From(c).Contains(c), 1, 0) })
		k.unlessZero(among, func() { k.Increment(k.Here(k.Semaphore(id)), by, choices...) })
	}
	k.toAll(receivers, func(f fanout) {
		mark(k.NoCSemaphoreIncMulticast(k.multicastAddress(f, k.Semaphore(id)), by, f.Count), "posted", has(choices, Posted))
	})
}
