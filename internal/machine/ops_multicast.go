package machine

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	define(table{
		ttkernel.GetNoCMulticastAddr:                 gives(func(t *Thread, in *instr) word { return t.onRectangle(in, 0) }),
		ttkernel.NoCAsyncWriteMulticast:              compileMulticast,
		ttkernel.NoCAsyncWriteMulticastOnePacket:     compileMulticast,
		ttkernel.NoCAsyncWriteMulticastLoopbackSrc:   compileMulticast,
		ttkernel.NoCSemaphoreSetMulticast:            compileSemaphoreMulticast,
		ttkernel.NoCSemaphoreSetMulticastLoopbackSrc: compileSemaphoreMulticast,
		ttkernel.NoCSemaphoreIncMulticast:            compileIncrementAll,
	})
}

// onRectangle is the NoC address in five operands: two corners and an address.
func (t *Thread) onRectangle(in *instr, first int) word {
	at := func(operand int) uint8 { return coordinate(t.int(in, first+operand)) }
	return t.word(in, first+4).at(node{at(0), at(1), at(2), at(3)})
}

func compileMulticast(c *compiler, op *ir.Op) {
	linked, loopback := op.BoolAttr("linked"), op.Def == ttkernel.NoCAsyncWriteMulticastLoopbackSrc
	c.emit(op, func(t *Thread, in *instr) bool {
		size, noc := t.int(in, 1), t.noc(in)
		if id := t.mover.nextID[Write][noc]; id != 0 {
			return t.fail(diag.Unsupported, "a multicast cannot have transaction id %d: the chip miscounts its answers", id)
		}
		from, ok := t.l1Span(t.Core, t.word(in, 0), size)
		transfer := Transfer{Kind: Write, NoC: noc, Linked: linked, Loopback: loopback, From: from}
		return ok && (op.Def != ttkernel.NoCAsyncWriteMulticastOnePacket || t.fitsPacket(size)) &&
			t.aim(&transfer, t.onRectangle(in, 3), size, t.int(in, 2)) && t.send(transfer)
	})
}

func compileSemaphoreMulticast(c *compiler, op *ir.Op) {
	linked, loopback := op.BoolAttr("linked"), op.Def == ttkernel.NoCSemaphoreSetMulticastLoopbackSrc
	c.emit(op, func(t *Thread, in *instr) bool {
		from, ok := t.l1Span(t.Core, t.word(in, 0), semaphoreSize)
		transfer := Transfer{Kind: Write, NoC: t.Kernel.NoC, Linked: linked, Loopback: loopback, From: from}
		return ok && t.aim(&transfer, t.word(in, 1), semaphoreSize, t.int(in, 2)) && t.send(transfer)
	})
}

// compileIncrementAll makes one increment for each receiver, as the C++ does.
func compileIncrementAll(c *compiler, op *ir.Op) {
	posted := op.BoolAttr("posted")
	c.emit(op, func(t *Thread, in *instr) bool {
		all := Transfer{Thread: t, NoC: t.noc(in)}
		if !t.aim(&all, t.word(in, 0), semaphoreSize, t.int(in, 2)) {
			return false
		}
		for to := range all.Targets() {
			if !t.increment(in, to, posted) {
				return false
			}
		}
		return true
	})
}

// aim makes a transfer a multicast to the rectangle in a NoC address, which the kernel says has count receivers.
func (t *Thread) aim(transfer *Transfer, to word, size, count int) bool {
	start, startOK := t.logical(to.node.xStart, to.node.yStart)
	end, endOK := t.logical(to.node.xEnd, to.node.yEnd)
	if transfer.NoC == 1 {
		start, end = end, start
	}
	rect := chip.Rect{First: start, Last: end}
	if !startOK || !endOK || rect.Count() == 0 {
		return t.fail(diag.BadMulticast, "the corners of the rectangle are in the wrong order for NoC %d", transfer.NoC)
	}
	if rect.Count() == 1 && start == t.Core.Core {
		return t.fail(diag.BadMulticast, "the sender is the multicast's only receiver, which can hang the chip")
	}
	receivers := 0
	for i := range rect.Count() {
		if at := (chip.Core{X: start.X + i%rect.Width(), Y: start.Y + i/rect.Width()}); at != t.Core.Core || transfer.Loopback {
			var ok bool
			if transfer.To, ok = t.remoteSpan(at, to, size); !ok {
				return false
			}
			receivers++
		}
	}
	transfer.Multicast, transfer.Receivers = true, rect
	return receivers == count || t.fail(diag.BadMulticast, "the multicast is for %d cores, but %v holds %d receivers", count, rect, receivers)
}
