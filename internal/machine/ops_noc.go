package machine

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
)

// node is the part of a NoC address that says where: one core, or the corners of a multicast.
type node struct{ xStart, yStart, xEnd, yEnd uint8 }

// mover is what a data-movement thread has set up in its NoC interfaces.
type mover struct {
	readID, writeID [chip.NoCs]int
}

func init() {
	define(table{
		ttkernel.TensorAccessorArgs:       nothing,
		ttkernel.TensorAccessor:           gives(func(t *Thread, in *instr) word { return t.word(in, 1) }),
		ttkernel.NoCAsyncReadTile:         movesPage(Read),
		ttkernel.NoCAsyncWriteTile:        movesPage(Write),
		ttkernel.NoCAsyncRead:             does(func(t *Thread, in *instr) bool { return t.unicast(in, Read, 4, 0) }),
		ttkernel.NoCAsyncWrite:            does(func(t *Thread, in *instr) bool { return t.unicast(in, Write, 0, 1) }),
		ttkernel.NoCAsyncWriteMulticast:   does(writeMulticast),
		ttkernel.NoCSemaphoreSetMulticast: does(multicastSemaphore),
		ttkernel.NoCSemaphoreInc:          does(increment),
		ttkernel.GetNoCAddr:               gives(func(t *Thread, in *instr) word { return t.nocAddress(in, 0, 0, 2) }),
		ttkernel.GetNoCMulticastAddr:      gives(func(t *Thread, in *instr) word { return t.nocAddress(in, 0, 2, 4) }),
		ttkernel.NoCAsyncReadBarrier:      awaits(Barrier{Kind: Read}),
		ttkernel.NoCAsyncWriteBarrier:     awaits(Barrier{Kind: Write}),
		ttkernel.NoCAsyncAtomicBarrier:    awaits(Barrier{Kind: Atomic}),
		ttkernel.NoCAsyncWritesFlushed:    awaits(Barrier{Kind: Write, Flush: true}),
	})
}

// noc is the NoC that an op's last operand names, or else the kernel's own.
func (t *Thread) noc(in *instr) int {
	if last := len(in.args) - 1; in.has(last) {
		return t.int(in, last) & 1
	}
	return t.Kernel.NoC
}

func awaits(barrier Barrier) meaning {
	return does(func(t *Thread, in *instr) bool {
		onNoC := barrier
		onNoC.NoC = t.noc(in)
		return t.await(onNoC)
	})
}

// nocAddress joins the operands at start and end, each an x followed by a y, to an address.
func (t *Thread) nocAddress(in *instr, start, end, address int) word {
	coordinate := func(operand int) uint8 { return uint8(min(uint(t.int(in, operand)), 0xff)) }
	w := t.word(in, address)
	w.node = node{coordinate(start), coordinate(start + 1), coordinate(end), coordinate(end + 1)}
	return w
}

func (t *Thread) logical(x, y uint8) (chip.Core, bool) {
	at, ok := t.machine.plan.Chip.Logical(chip.Core{X: int(x), Y: int(y)})
	return at, ok || t.fail(diag.OffGrid, "there is no core at %v: the grid is %v", at, t.machine.grid)
}

// remoteSpan resolves a NoC address on the core at a logical position.
func (t *Thread) remoteSpan(at chip.Core, address word, size int) (Span, bool) {
	return t.spanAt(at, t.machine.cores[at.Y*t.machine.grid.Width()+at.X], address, size)
}

func (t *Thread) unicastSpan(address word, size int) (Span, bool) {
	at, ok := t.logical(address.node.xStart, address.node.yStart)
	if !ok {
		return Span{}, false
	}
	return t.remoteSpan(at, address, size)
}

func (t *Thread) issueBetween(kind TransferKind, noc int, near, far Span) bool {
	if kind == Read {
		return t.issue(Transfer{Kind: kind, NoC: noc, From: far, To: near})
	}
	return t.issue(Transfer{Kind: kind, NoC: noc, From: near, To: far})
}

func movesPage(kind TransferKind) meaning {
	return does(func(t *Thread, in *instr) bool {
		buffer, ok := t.regionOf(t.word(in, 1), 1)
		if !ok || buffer.Buffer == nil {
			return t.fail(diag.BadAddress, "an accessor must be made from the address of a buffer")
		}
		far, farOK := t.pageSpan(buffer, t.int(in, 0), 0, buffer.pageSize)
		near, nearOK := t.l1Span(t.Core, t.word(in, 2), buffer.pageSize)
		return farOK && nearOK && t.issueBetween(kind, t.noc(in), near, far)
	})
}

// unicast moves bytes between the local address at one operand and the x, y, bank and address from another on.
func (t *Thread) unicast(in *instr, kind TransferKind, local, remote int) bool {
	size := t.int(in, 5)
	near, nearOK := t.l1Span(t.Core, t.word(in, local), size)
	var far Span
	var farOK bool
	if bank := remote + 2; in.has(bank) {
		far, farOK = t.bankSpan(t.int(in, bank), t.word(in, remote+3), size)
	} else {
		far, farOK = t.unicastSpan(t.nocAddress(in, remote, remote, remote+3), size)
	}
	return nearOK && farOK && t.issueBetween(kind, t.noc(in), near, far)
}

func increment(t *Thread, in *instr) bool {
	to, ok := t.unicastSpan(t.word(in, 0), semaphoreSize)
	return ok && t.issue(Transfer{Kind: Atomic, NoC: t.noc(in), To: to, Value: uint32(t.int(in, 1))})
}

func writeMulticast(t *Thread, in *instr) bool {
	from, ok := t.l1Span(t.Core, t.word(in, 0), t.int(in, 1))
	return ok && t.multicast(Transfer{Kind: Write, NoC: t.noc(in), From: from}, t.nocAddress(in, 3, 5, 7), from.Size, t.int(in, 2))
}

func multicastSemaphore(t *Thread, in *instr) bool {
	from, ok := t.l1Span(t.Core, t.word(in, 0), semaphoreSize)
	return ok && t.multicast(Transfer{Kind: Write, NoC: t.Kernel.NoC, From: from}, t.word(in, 1), semaphoreSize, t.int(in, 2))
}

// multicast issues a transfer to the rectangle in a NoC address, which the kernel says has count receivers.
func (t *Thread) multicast(transfer Transfer, to word, size, count int) bool {
	start, startOK := t.logical(to.node.xStart, to.node.yStart)
	end, endOK := t.logical(to.node.xEnd, to.node.yEnd)
	if transfer.NoC == 1 {
		start, end = end, start
	}
	transfer.Multicast, transfer.Receivers = true, chip.Rect{First: start, Last: end}
	if !startOK || !endOK || transfer.Receivers.Count() == 0 {
		return t.fail(diag.BadMulticast, "the corners of the rectangle are in the wrong order for NoC %d", transfer.NoC)
	}
	receivers := 0
	for _, at := range (chip.Set{transfer.Receivers}).Cores() {
		if at != t.Core.Core || transfer.Loopback {
			var ok bool
			if transfer.To, ok = t.remoteSpan(at, to, size); !ok {
				return false
			}
			receivers++
		}
	}
	if receivers != count || count == 0 {
		return t.fail(diag.BadMulticast, "the multicast is for %d cores, but %v holds %d receivers", count, transfer.Receivers, receivers)
	}
	return t.issue(transfer)
}
