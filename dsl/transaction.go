package dsl

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Transaction is the transfers of a [NoC] that have one id. Its barriers wait for those alone, so others stay in flight.
// Its methods are otherwise those of NoC, whose barriers cover its transfers too.
type Transaction struct {
	noc *NoC
	id  traced
}

// WithID gives the transaction with an id from 1 to 15.
func (n *NoC) WithID(id Integer) Transaction {
	k := n.use()
	value := k.integer(id)
	if number, known := arith.ConstantOf(value); known && (number < 1 || number >= ttkernel.TransactionIDs) {
		k.fail(diag.BadOperand, "transaction id %d is not from 1 to %d", number, ttkernel.TransactionIDs-1)
	}
	return Transaction{n, k.wrap(value)}
}

func (t Transaction) use() (*Kernel, *ir.Value) {
	k := t.noc.use()
	return k, k.unwrap(t.id)
}

// Read starts reading bytes into L1.
func (t Transaction) Read(from NoCAddr, to Addr, bytes Integer) Transaction {
	k, id := t.use()
	k.b.ReadWithID(id, func() { k.b.Read(k.remote(from), to.address(k), k.integer(bytes)) })
	return t
}

// ReadPage starts reading a page of a buffer into L1.
func (t Transaction) ReadPage(from Buffer, page Integer, to Addr) Transaction {
	if k, id := t.use(); k.ownsBuffer(from) {
		k.b.ReadWithID(id, func() { k.b.ReadPage(from.index, k.integer(page), to.address(k)) })
	}
	return t
}

// Write starts writing bytes from L1.
func (t Transaction) Write(from Addr, to NoCAddr, bytes Integer) Transaction {
	k, id := t.use()
	k.b.WriteTagged(k.b.Program.Chip, id, from.address(k), k.remote(to), k.integer(bytes))
	return t
}

// WritePage starts writing a page of a buffer from L1.
func (t Transaction) WritePage(to Buffer, page Integer, from Addr) Transaction {
	if k, id := t.use(); k.ownsBuffer(to) {
		k.b.WriteWithID(id, func() { k.b.WritePage(from.address(k), to.index, k.integer(page)) })
	}
	return t
}

// ReadBarrier waits until the transaction's reads have arrived.
func (t Transaction) ReadBarrier() Transaction {
	k, id := t.use()
	k.b.NoCAsyncReadBarrierWithTrID(id)
	return t
}

// WriteBarrier waits until the transaction's writes have arrived.
func (t Transaction) WriteBarrier() Transaction {
	k, id := t.use()
	k.b.NoCAsyncWriteBarrierWithTrID(id)
	return t
}

// PreparedReads are reads of one size from one core or bank. They start with fewer instructions than [NoC.Read].
type PreparedReads struct {
	noc  *NoC
	from NoCAddr
	size traced
}

// PrepareReads sets the NoC up to read so many bytes at a time, at most one packet, from an address and beyond.
// Any other read undoes that.
func (n *NoC) PrepareReads(from NoCAddr, bytes Integer) PreparedReads {
	k := n.use()
	remote, size := k.remote(from), k.integer(bytes)
	k.b.NoCAsyncReadOnePacketSetState(remote.X, remote.Y, remote.Bank, k.b.Plain(remote.Address), size)
	return PreparedReads{n, from, k.wrap(size)}
}

// Read starts reading into L1, from so many bytes beyond the prepared address.
func (r PreparedReads) Read(offset Integer, to Addr) PreparedReads {
	k := r.noc.use()
	remote := k.b.Offset(k.remote(r.from), k.integer(offset))
	k.b.NoCAsyncReadOnePacketWithState(remote.X, remote.Y, remote.Bank, remote.Address, to.address(k), k.unwrap(r.size))
	return r
}
