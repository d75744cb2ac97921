package lowering

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// traffic is a set of what may be in flight: each kind below, on each of the NoCs.
type traffic uint8

const (
	reads traffic = 1 << iota
	unsentWrites
	unacknowledgedWrites
	atomics
	trafficKinds = iota

	writes = unsentWrites | unacknowledgedWrites
)

func (t traffic) on(noc int) traffic { return t << (noc * trafficKinds) }

// awaited is what each barrier waits for.
var awaited = map[*ir.OpDef]traffic{
	ttkernel.NoCAsyncReadBarrier:   reads,
	ttkernel.NoCAsyncWriteBarrier:  writes,
	ttkernel.NoCAsyncWritesFlushed: unsentWrites,
	ttkernel.NoCAsyncAtomicBarrier: atomics,
}

// started is what the op itself may put in flight. One that is not listed may start anything.
func started(op *ir.Op, ownNoC int) traffic {
	const anything = reads | writes | atomics
	kinds := anything
	switch op.Def {
	case ttkernel.NoCAsyncRead, ttkernel.NoCAsyncReadTile, ttkernel.NoCAsyncReadOnePacketWithState:
		kinds = reads
	case ttkernel.NoCAsyncWrite, ttkernel.NoCAsyncWriteTile, ttkernel.NoCAsyncWriteOnePacketWithTrID, ttkernel.NoCInlineDWWrite, ttkernel.RemoteSRAMWriteU32,
		ttkernel.NoCAsyncWriteMulticast, ttkernel.NoCAsyncWriteMulticastOnePacket, ttkernel.NoCAsyncWriteMulticastLoopbackSrc,
		ttkernel.NoCSemaphoreSetMulticast, ttkernel.NoCSemaphoreSetMulticastLoopbackSrc:
		kinds = writes
	case ttkernel.NoCSemaphoreInc, ttkernel.NoCSemaphoreIncMulticast:
		kinds = atomics
	case ttkernel.CBReserveBack, ttkernel.CBPushBack, ttkernel.CBWaitFront, ttkernel.CBPopFront,
		ttkernel.SemaphoreWait, ttkernel.SemaphoreWaitMin, ttkernel.NoCSemaphoreSet, ttkernel.StoreToL1, ttkernel.DPrint,
		ttkernel.SetReadID, ttkernel.SetWriteID, ttkernel.NoCAsyncReadBarrierWithTrID, ttkernel.NoCAsyncWriteBarrierWithTrID,
		ttkernel.NoCAsyncReadOnePacketSetState, ttkernel.NoCLocalStateInit,
		ttkernel.CheckDMAStart, ttkernel.CheckDMAWait, ttkernel.CheckDMADone, scf.For, scf.If, scf.While:
		return 0
	}
	if op.Def.Effect != ir.Writes || op.Def.Terminator || awaited[op.Def] != 0 {
		return 0
	}
	if noc, known := nocOf(op, ownNoC); known && kinds != anything {
		return kinds.on(noc)
	}
	return kinds.on(0) | kinds.on(1)
}

// nocOf is the NoC that an op uses, if that is known.
func nocOf(op *ir.Op, ownNoC int) (noc int, known bool) {
	chosen := op.Operand("noc")
	if chosen == nil {
		return ownNoC, true
	}
	n, known := arith.ConstantOf(chosen)
	return int(n), known && 0 <= n && n < chip.NoCs
}

// dropIdleBarriers removes each barrier that has nothing to wait for, whichever way control reaches it.
func dropIdleBarriers(function *ir.Op) {
	if kernel := launch.KernelOf(function); kernel != nil && kernel.Thread != chip.Compute {
		followTraffic(function.Body(), 0, kernel.NoC)
	}
}

// followTraffic gives what may be in flight after a block, from what may be before it.
func followTraffic(block *ir.Block, inFlight traffic, ownNoC int) traffic {
	block.Ops = slices.DeleteFunc(block.Ops, func(op *ir.Op) (idle bool) {
		if kinds := awaited[op.Def]; kinds != 0 {
			if noc, known := nocOf(op, ownNoC); known {
				idle = inFlight&kinds.on(noc) == 0
				inFlight &^= kinds.on(noc)
			}
			return idle
		}
		inFlight = followRegions(op, inFlight|started(op, ownNoC), ownNoC)
		return false
	})
	return inFlight
}

func followRegions(op *ir.Op, before traffic, ownNoC int) (after traffic) {
	entry := before
	if scf.IsLoop(op) {
		for inner := range op.Walk() {
			entry |= started(inner, ownNoC)
		}
	}
	if op.Def != scf.If {
		after = before
	}
	for _, region := range op.Regions {
		after |= followTraffic(region, entry, ownNoC)
	}
	return after
}
