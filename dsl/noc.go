package dsl

import (
	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

// NoC moves data over the on-chip network. A transfer only starts when it is called: a barrier waits for it.
type NoC struct {
	k  *Kernel
	id int
}

func (n *NoC) use() *Kernel {
	if n == nil {
		n = &NoC{}
	}
	k := n.k.use()
	k.b.NoC = n.id
	return k
}

// On is NoC 0 or 1, whichever is the kernel's own. Each has barriers of its own, and only one of a core's kernels may use it.
func (n *NoC) On(id int) *NoC {
	k := n.use()
	if id < 0 || id >= chip.NoCs {
		k.fail(diag.BadOperand, "there is no NoC %d: there are 0 and 1", id)
		return n
	}
	return &NoC{k, id}
}

// NoCAddr is an address in DRAM, or in the L1 of any core.
type NoCAddr struct {
	traced
	remote builder.Remote
}

func (k *Kernel) nocAddr(remote builder.Remote) NoCAddr {
	return NoCAddr{k.wrap(remote.Address), remote}
}

func (k *Kernel) remote(addr NoCAddr) builder.Remote {
	addr.remote.Address = k.unwrap(addr.traced)
	return addr.remote
}

// Local is something in L1 that other cores have at the same address: an [Addr] or a [Semaphore].
type Local interface {
	address(k *Kernel) *ir.Value
}

func (a Addr) address(k *Kernel) *ir.Value { return k.unwrap(a.traced) }

// Addr is the address of something on the core in logical column x of row y.
func (n *NoC) Addr(x, y Integer, local Local) NoCAddr {
	k := n.use()
	return k.nocAddr(k.b.OnCore(k.integer(x), k.integer(y), k.local(local)))
}

// Here is the address of something on the kernel's own core, for a copy within L1.
func (n *NoC) Here(local Local) NoCAddr {
	k := n.use()
	return k.nocAddr(k.b.Here(k.local(local)))
}

func (k *Kernel) local(local Local) *ir.Value {
	if local == nil {
		local = Addr{}
	}
	return local.address(k)
}

// PageAddr is the address of a page of a buffer. A transfer cannot run on into the next page, which is in another bank.
func (n *NoC) PageAddr(buffer Buffer, page Integer) NoCAddr {
	k := n.use()
	if !k.ownsBuffer(buffer) {
		return k.nocAddr(k.b.Here(k.b.Const(0)))
	}
	return k.nocAddr(k.b.Page(buffer.index, k.integer(page)))
}

// Add is the address so many bytes further on.
func (a NoCAddr) Add(bytes Integer) NoCAddr {
	k := a.k.use()
	return k.nocAddr(k.b.Offset(k.remote(a), k.integer(bytes)))
}

// ReadPage starts reading a page of a buffer into L1: a tile, or a row of a row-major buffer.
func (n *NoC) ReadPage(from Buffer, page Integer, to Addr) *NoC {
	if k := n.use(); k.ownsBuffer(from) {
		k.b.ReadPage(from.index, k.integer(page), to.address(k))
	}
	return n
}

// WritePage starts writing a page of a buffer from L1.
func (n *NoC) WritePage(to Buffer, page Integer, from Addr) *NoC {
	if k := n.use(); k.ownsBuffer(to) {
		k.b.WritePage(from.address(k), to.index, k.integer(page))
	}
	return n
}

// ReadTile is ReadPage for a buffer that must be tiled.
func (n *NoC) ReadTile(from Buffer, tile Integer, to Addr) *NoC {
	return n.tiled(from).ReadPage(from, tile, to)
}

// WriteTile is WritePage for a buffer that must be tiled.
func (n *NoC) WriteTile(to Buffer, tile Integer, from Addr) *NoC {
	return n.tiled(to).WritePage(to, tile, from)
}

func (n *NoC) tiled(buffer Buffer) *NoC {
	if buffer.program != nil && buffer.spec().RowMajor {
		n.use().fail(diag.BadOperand, "buffer %q is row-major, so it has no tiles: use ReadPage and WritePage", buffer.spec().Name)
	}
	return n
}

// Read starts reading bytes into L1.
func (n *NoC) Read(from NoCAddr, to Addr, bytes Integer) *NoC {
	k := n.use()
	k.b.Read(k.remote(from), to.address(k), k.integer(bytes))
	return n
}

// Write starts writing bytes from L1.
func (n *NoC) Write(from Addr, to NoCAddr, bytes Integer) *NoC {
	k := n.use()
	k.b.Write(from.address(k), k.remote(to), k.integer(bytes))
	return n
}

// WriteWord starts writing the 32-bit word at an address, or the value of the core's own semaphore.
func (n *NoC) WriteWord(from Local, to NoCAddr) *NoC {
	k := n.use()
	k.b.RemoteSRAMWriteU32(k.local(from), k.b.NoCAddress(k.remote(to)))
	return n
}

// WriteInline starts writing a 32-bit word that the request itself carries, to a semaphore or other L1. It counts as a write.
func (n *NoC) WriteInline(to NoCAddr, value Integer) *NoC {
	const allBytes = 0xf
	k := n.use()
	if remote := k.remote(to); k.inL1(remote) {
		k.b.NoCInlineDWWrite(remote.X, remote.Y, k.b.Plain(remote.Address), k.integer(value), k.b.TypedConst(allBytes, ir.I8))
	}
	return n
}

func (k *Kernel) inL1(remote builder.Remote) bool {
	if remote.Bank != nil {
		k.fail(diag.BadOperand, "the address is in DRAM, but must be in L1")
	}
	return remote.Bank == nil
}

// ReadBarrier waits until this kernel's reads have arrived.
func (n *NoC) ReadBarrier() *NoC {
	n.use().b.NoCAsyncReadBarrier()
	return n
}

// WriteBarrier waits until this kernel's writes have arrived. It does not cover semaphore increments.
func (n *NoC) WriteBarrier() *NoC {
	n.use().b.NoCAsyncWriteBarrier()
	return n
}

// Flush waits until this kernel's writes have left L1, so that their source may change. They may not have arrived.
func (n *NoC) Flush() *NoC {
	n.use().b.NoCAsyncWritesFlushed()
	return n
}

// AtomicBarrier waits until this kernel's semaphore increments have been made.
func (n *NoC) AtomicBarrier() *NoC {
	n.use().b.NoCAsyncAtomicBarrier()
	return n
}

// Barrier waits for all that ReadBarrier, WriteBarrier and AtomicBarrier do.
func (n *NoC) Barrier() *NoC { return n.ReadBarrier().WriteBarrier().AtomicBarrier() }
