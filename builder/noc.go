package builder

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// Remote is the far end of a transfer: an address on the core at NoC coordinates X and Y, or in a DRAM Bank.
type Remote struct {
	X, Y, Bank, Address *ir.Value
}

// OnCore is an L1 address on the core at a logical position.
func (b *Builder) OnCore(x, y, address *ir.Value) Remote {
	return Remote{X: b.ConvertLogicalXToTranslated(x, ir.I32), Y: b.ConvertLogicalYToTranslated(y, ir.I32), Address: address}
}

// Offset is a place so many bytes further on.
func (b *Builder) Offset(r Remote, bytes *ir.Value) Remote {
	r.Address = b.Add(r.Address, bytes)
	return r
}

// Read starts a transfer into local L1.
func (b *Builder) Read(from Remote, to, size *ir.Value) {
	b.NoCAsyncRead(from.X, from.Y, from.Bank, from.Address, to, size)
}

// Write starts a transfer out of local L1.
func (b *Builder) Write(from *ir.Value, to Remote, size *ir.Value) {
	b.NoCAsyncWrite(from, to.X, to.Y, to.Bank, to.Address, size)
}

// Fanout is the rectangle of a multicast, with its corners in the order that the NoC wants.
type Fanout struct {
	XStart, YStart, XEnd, YEnd, Count *ir.Value
}

// ToAll calls send with the receivers' rectangle, on each core that has any. A sender is not its own receiver.
func (k *Kernel) ToAll(receivers chip.Receivers, send func(Fanout)) {
	count := k.PerCore("receivers", func(sender chip.Core) int {
		rect := receivers.From(sender)
		if rect.Contains(sender) {
			return rect.Count() - 1
		}
		return rect.Count()
	})
	k.If(k.Compare(arith.NE, count, k.Const(0)), func() { send(k.fanout(receivers, count)) }, nil)
}

func (k *Kernel) fanout(receivers chip.Receivers, count *ir.Value) Fanout {
	corners := func(sender chip.Core) (start, end chip.Core) {
		rect := receivers.From(sender)
		if k.NoC == 1 { // it runs the other way round
			rect.First, rect.Last = rect.Last, rect.First
		}
		return k.Program.Chip.Translate(rect.First), k.Program.Chip.Translate(rect.Last)
	}
	return Fanout{
		XStart: k.PerCore("x_start", func(c chip.Core) int { start, _ := corners(c); return start.X }),
		YStart: k.PerCore("y_start", func(c chip.Core) int { start, _ := corners(c); return start.Y }),
		XEnd:   k.PerCore("x_end", func(c chip.Core) int { _, end := corners(c); return end.X }),
		YEnd:   k.PerCore("y_end", func(c chip.Core) int { _, end := corners(c); return end.Y }),
		Count:  count,
	}
}

// Multicast starts a write of local L1 to the same address on each receiver.
func (k *Kernel) Multicast(from *ir.Value, receivers chip.Receivers, to, size *ir.Value) {
	k.ToAll(receivers, func(f Fanout) {
		k.NoCAsyncWriteMulticast(from, size, f.Count, f.XStart, f.YStart, f.XEnd, f.YEnd, to)
	})
}

// MulticastSemaphore starts a write of a local semaphore's value to the same semaphore on each receiver.
func (k *Kernel) MulticastSemaphore(id int, receivers chip.Receivers) {
	k.ToAll(receivers, func(f Fanout) {
		semaphore := k.Semaphore(id)
		k.NoCSemaphoreSetMulticast(semaphore, k.GetNoCMulticastAddr(f.XStart, f.YStart, f.XEnd, f.YEnd, semaphore), f.Count)
	})
}
