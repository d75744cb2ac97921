package machine

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
)

// The ops that leave something in a NoC interface for a later one: a transaction id, or most of a read.
func init() {
	define(table{
		ttkernel.SetReadID:                    does(func(t *Thread, in *instr) bool { return t.setID(in, Read, 0) }),
		ttkernel.SetWriteID:                   does(func(t *Thread, in *instr) bool { return t.setID(in, Write, 0) }),
		ttkernel.NoCAsyncReadBarrierWithTrID:  awaitsID(Read),
		ttkernel.NoCAsyncWriteBarrierWithTrID: awaitsID(Write),
		ttkernel.NoCAsyncWriteOnePacketWithTrID: does(func(t *Thread, in *instr) bool {
			size := t.int(in, 5)
			return t.fitsPacket(size) && t.setID(in, Write, 6) && t.unicast(in, Write, 0, 1, size)
		}),
		ttkernel.NoCAsyncReadOnePacketSetState:  does(prepareRead),
		ttkernel.NoCAsyncReadOnePacketWithState: does(readPrepared),
	})
}

func (t *Thread) transactionID(in *instr, operand, least int) (int, bool) {
	id := t.int(in, operand)
	return id, least <= id && id < ttkernel.TransactionIDs ||
		t.fail(diag.BadOperand, "transaction id %d is not from 1 to %d; 0 is that of all other traffic", id, ttkernel.TransactionIDs-1)
}

func (t *Thread) setID(in *instr, kind TransferKind, operand int) (ok bool) {
	t.mover.nextID[kind][t.noc(in)], ok = t.transactionID(in, operand, 0)
	return ok
}

// awaitsID refuses id 0: any multicast, even of an earlier program, leaves its count wrong.
func awaitsID(kind TransferKind) meaning {
	return does(func(t *Thread, in *instr) bool {
		id, ok := t.transactionID(in, 0, 1)
		return ok && t.await(Barrier{Kind: kind, NoC: t.noc(in), ByID: true, ID: id})
	})
}

// preparedRead is what a read with state takes from the NoC interface. Any other read overwrites it.
type preparedRead struct {
	from node
	size int
}

func prepareRead(t *Thread, in *instr) bool {
	read := preparedRead{t.endpoint(in, 0).node, t.int(in, 4)}
	t.mover.prepared[t.noc(in)] = read
	return t.fitsPacket(read.size)
}

func readPrepared(t *Thread, in *instr) bool {
	read, prepared := preparedRead{t.endpoint(in, 0).node, t.int(in, 5)}, &t.mover.prepared[t.noc(in)]
	if *prepared != read {
		return t.fail(diag.BadOperand, "the NoC is not prepared for this read of %d bytes: prepare it again after any other read", read.size)
	}
	ok := t.unicast(in, Read, 4, 0, read.size)
	*prepared = read
	return ok
}
