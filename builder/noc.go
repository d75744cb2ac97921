package builder

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Remote is the far end of a transfer: an address on the core at NoC coordinates X and Y, or in a DRAM Bank.
type Remote struct {
	X, Y, Bank, Address *ir.Value

	whole func() *ir.Value // builds it as one value, if there is a better way than from the parts
}

// OnCore is an L1 address on the core at a logical position.
func (b *Builder) OnCore(x, y, address *ir.Value) Remote {
	return Remote{X: b.ConvertLogicalXToTranslated(x, ir.I32), Y: b.ConvertLogicalYToTranslated(y, ir.I32), Address: address}
}

// Offset is a place so many bytes further on.
func (b *Builder) Offset(r Remote, bytes *ir.Value) Remote {
	return Remote{X: r.X, Y: r.Y, Bank: r.Bank, Address: b.Add(b.Plain(r.Address), bytes)}
}

// Read starts a transfer into local L1.
func (b *Builder) Read(from Remote, to, size *ir.Value) {
	b.NoCAsyncRead(from.X, from.Y, from.Bank, b.Plain(from.Address), to, size)
}

// Write starts a transfer out of local L1.
func (b *Builder) Write(from *ir.Value, to Remote, size *ir.Value) {
	b.NoCAsyncWrite(from, to.X, to.Y, to.Bank, b.Plain(to.Address), size)
}

// Here is an L1 address on the kernel's own core.
func (b *Builder) Here(address *ir.Value) Remote {
	return Remote{X: b.Cast(arith.IndexCast, b.MyX(), ir.I32), Y: b.Cast(arith.IndexCast, b.MyY(), ir.I32), Address: address}
}

// NoCAddress is a place as one value, for the ops that take it so.
func (b *Builder) NoCAddress(r Remote) *ir.Value {
	switch {
	case r.whole != nil:
		return r.whole()
	case r.Bank != nil:
		return b.GetNoCAddrFromBankID(r.Bank, r.Address)
	}
	return b.GetNoCAddr(r.X, r.Y, r.Address)
}

// Plain is an L1 address as an i32, even that of a semaphore.
func (b *Builder) Plain(address *ir.Value) *ir.Value {
	if address.Op != nil && address.Op.Def == ttkernel.GetSemaphore {
		return b.SemaphoreAddress(address.Op.Operands[0])
	}
	return address
}

// ReadWithID gives a transaction id to the one read that start builds.
func (b *Builder) ReadWithID(id *ir.Value, start func()) {
	b.SetReadID(id)
	start()
	b.SetReadID(b.Const(0))
}

// WriteWithID gives a transaction id to the one write that start builds.
func (b *Builder) WriteWithID(id *ir.Value, start func()) {
	b.SetWriteID(id)
	start()
	b.SetWriteID(b.Const(0))
}

// WriteTagged is Write with a transaction id.
func (b *Builder) WriteTagged(c chip.Chip, id, from *ir.Value, to Remote, size *ir.Value) {
	if isOnePacket(c, size) {
		b.NoCAsyncWriteOnePacketWithTrID(from, to.X, to.Y, to.Bank, b.Plain(to.Address), size, id)
		return
	}
	b.WriteWithID(id, func() { b.Write(from, to, size) })
}

func isOnePacket(c chip.Chip, size *ir.Value) bool {
	bytes, known := arith.ConstantOf(size)
	return known && int(bytes) <= c.Facts().MaxPacket
}
