package machine

import (
	"math"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// node is the part of a NoC address that says where: one core, a DRAM bank, or the corners of a multicast.
type node struct{ xStart, yStart, xEnd, yEnd uint8 }

// No core has these coordinates. A node in bankRow is the DRAM bank xStart.
const bankRow, nowhere = math.MaxUint8, math.MaxUint8 - 1

func coordinate(n int) uint8 { return uint8(min(uint(n), nowhere)) }

func coreNode(x, y int) node { return node{coordinate(x), coordinate(y), coordinate(x), coordinate(y)} }

func bankNode(bank int) node { return node{xStart: coordinate(bank), yStart: bankRow} }

// mover is what a data-movement thread has set up for its later transfers.
type mover struct {
	nextID   [Write + 1][chip.NoCs]int // of the next read and write
	prepared [chip.NoCs]preparedRead
	dmas     map[int]startedDMA // by tag
}

func init() {
	define(table{
		ttkernel.NoCAsyncRead:         does(func(t *Thread, in *instr) bool { return t.unicast(in, Read, 4, 0, t.int(in, 5)) }),
		ttkernel.NoCAsyncWrite:        does(func(t *Thread, in *instr) bool { return t.unicast(in, Write, 0, 1, t.int(in, 5)) }),
		ttkernel.NoCInlineDWWrite:     does(writeInline),
		ttkernel.RemoteSRAMWriteU32:   does(writeWord),
		ttkernel.NoCSemaphoreInc:      compileIncrement,
		ttkernel.SemaphoreAddress:     gives(semaphoreAddress),
		ttkernel.GetNoCAddr:           gives(func(t *Thread, in *instr) word { return t.onCore(in, 0, 2) }),
		ttkernel.GetNoCAddrFromBankID: gives(func(t *Thread, in *instr) word { return t.word(in, 1).at(bankNode(t.int(in, 0))) }),

		ttkernel.NoCAsyncReadBarrier:   awaits(Barrier{Kind: Read}),
		ttkernel.NoCAsyncWriteBarrier:  awaits(Barrier{Kind: Write}),
		ttkernel.NoCAsyncAtomicBarrier: awaits(Barrier{Kind: Atomic}),
		ttkernel.NoCAsyncWritesFlushed: awaits(Barrier{Kind: Write, Flush: true}),
		ttkernel.NoCLocalStateInit:     nothing,
		ttkernel.GetDataformat:         ofCB(func(cb *CB) word { return word{bits: metaliumFormats[cb.Format]} }),
	})
}

// metaliumFormats are the values of Metalium's DataFormat.
var metaliumFormats = map[chip.Format]int32{
	chip.F32: 0, chip.F16: 1, chip.BF16: 5, chip.Bfp8: 6, chip.Bfp4: 7, chip.Int32: 8, chip.UInt16: 9, chip.UInt32: 24, chip.UInt8: 30,
}

// noc is the NoC that an op's last operand names, or else the kernel's own.
func (t *Thread) noc(in *instr) int {
	last := len(in.args) - 1
	if !in.has(last) {
		return t.Kernel.NoC
	}
	noc := t.int(in, last)
	if noc < 0 || noc >= chip.NoCs {
		t.fail(diag.BadOperand, "there is no NoC %d: there are 0 and 1", noc)
	}
	return noc & 1
}

func awaits(barrier Barrier) meaning {
	return does(func(t *Thread, in *instr) bool {
		onNoC := barrier
		onNoC.NoC = t.noc(in)
		return t.await(onNoC)
	})
}

func (w word) at(where node) word {
	w.node = where
	return w
}

// onCore joins an x and the y after it to an address.
func (t *Thread) onCore(in *instr, x, address int) word {
	return t.word(in, address).at(coreNode(t.int(in, x), t.int(in, x+1)))
}

// endpoint is the NoC address in four operands: an x and a y, or else a bank, and an address.
func (t *Thread) endpoint(in *instr, first int) word {
	if bank := first + 2; in.has(bank) {
		return t.word(in, first+3).at(bankNode(t.int(in, bank)))
	}
	return t.onCore(in, first, first+3)
}

func (t *Thread) logical(x, y uint8) (chip.Core, bool) {
	at, ok := t.machine.plan.Chip.Logical(chip.Core{X: int(x), Y: int(y)})
	switch {
	case ok:
		return at, true
	case max(x, y) >= nowhere:
		return at, t.fail(diag.OffGrid, "the address is far outside the grid, which is %v", t.machine.grid)
	}
	return at, t.fail(diag.OffGrid, "there is no core at %v: the grid is %v", at, t.machine.grid)
}

// remoteSpan resolves an address on the core at a logical position.
func (t *Thread) remoteSpan(at chip.Core, address word, size int) (Span, bool) {
	return t.spanAt(at, t.machine.cores[at.Y*t.machine.grid.Width()+at.X], address, size)
}

// unicastSpan resolves a NoC address.
func (t *Thread) unicastSpan(address word, size int) (Span, bool) {
	switch n := address.node; {
	case n.yStart == bankRow:
		return t.bankSpan(int(n.xStart), address, size)
	case n.xStart != n.xEnd || n.yStart != n.yEnd:
		return Span{}, t.fail(diag.BadAddress, "%s takes the address of one core, not that of a multicast", t.Op().Def.Mnemonic())
	}
	at, ok := t.logical(address.node.xStart, address.node.yStart)
	if !ok {
		return Span{}, false
	}
	return t.remoteSpan(at, address, size)
}

// send issues a transfer, unless it would change a constant.
func (t *Thread) send(transfer Transfer) bool {
	if to := transfer.To.Storage().Region; to.Buffer != nil && to.Buffer.Role == launch.Constant {
		return t.fail(diag.BadAddress, "%s is a constant, so it cannot be written", to.Name)
	}
	return t.fault == nil && t.issue(transfer)
}

// issueBetween starts a read or a write, which takes the transaction id that was set for it.
func (t *Thread) issueBetween(kind TransferKind, noc int, near, far Span) bool {
	transfer := Transfer{Kind: kind, NoC: noc, ID: t.mover.nextID[kind][noc], From: near, To: far}
	if t.mover.nextID[kind][noc] = 0; kind == Read {
		transfer.From, transfer.To, t.mover.prepared[noc] = far, near, preparedRead{}
	}
	return t.send(transfer)
}

// unicast moves bytes between the local address at one operand and the endpoint at another.
func (t *Thread) unicast(in *instr, kind TransferKind, local, remote, size int) bool {
	near, nearOK := t.l1Span(t.Core, t.word(in, local), size)
	far, farOK := t.unicastSpan(t.endpoint(in, remote), size)
	return nearOK && farOK && t.issueBetween(kind, t.noc(in), near, far)
}

func (t *Thread) fitsPacket(size int) bool {
	most := t.machine.facts.MaxPacket
	return size <= most || t.fail(diag.BadCount, "%s moves one packet, which holds %d bytes, not %d", t.Op().Def.Mnemonic(), most, size)
}

func writeWord(t *Thread, in *instr) bool {
	from, fromOK := t.l1Span(t.Core, t.word(in, 0), semaphoreSize)
	to, toOK := t.unicastSpan(t.word(in, 1), semaphoreSize)
	return fromOK && toOK && t.send(Transfer{Kind: Write, NoC: t.noc(in), From: from, To: to})
}

func writeInline(t *Thread, in *instr) bool {
	const wholeWord = 0xf
	if enabled := t.int(in, 4); enabled != wholeWord {
		return t.fail(diag.Unsupported, "an inline write must enable all four bytes, not %#x: Blackhole writes them all regardless", enabled)
	}
	to, ok := t.unicastSpan(t.onCore(in, 0, 2), semaphoreSize)
	if ok && to.Address()%semaphoreSize != 0 {
		return t.fail(diag.Misaligned, "an inline write needs an address that is a multiple of %d", semaphoreSize)
	}
	return ok && t.send(Transfer{Kind: Write, NoC: t.noc(in), To: to, Value: t.carried(in, 3, to)})
}

// carried is a word that a request takes with it. Only on a semaphore does it steer the program.
func (t *Thread) carried(in *instr, operand int, to Span) uint32 {
	if to.Region.Semaphore != nil {
		return uint32(t.int(in, operand))
	}
	return uint32(t.word(in, operand).bits)
}

func compileIncrement(c *compiler, op *ir.Op) {
	posted := op.BoolAttr("posted")
	c.emit(op, func(t *Thread, in *instr) bool {
		to, ok := t.unicastSpan(t.word(in, 0), semaphoreSize)
		return ok && t.increment(in, to, posted)
	})
}

func (t *Thread) increment(in *instr, to Span, posted bool) bool {
	if to.Region.Semaphore == nil {
		return t.fail(diag.BadAddress, "%s is not a semaphore, so it cannot be incremented", to.Region.Name)
	}
	return t.send(Transfer{Kind: Atomic, NoC: t.noc(in), Posted: posted, To: to, Value: uint32(t.int(in, 1))})
}
