package gen

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// fault is a kind of mistake. Where it can be made, rules gives those of which one must catch it.
type fault struct {
	name  string
	rules func(site) []diag.Rule
	plant func(site)
}

type (
	rules  = []diag.Rule
	perRow map[*ir.OpDef]rules
)

func (p perRow) at(s site) rules { return p[s.op().Def] }

// Which rule a fault breaks first can depend on what else the program does.
var (
	unordered   = rules{diag.Race, diag.AmbiguousWait, diag.SemaphoreRace, diag.SemaphoreSkip}
	unfinished  = slices.Concat(rules{diag.MissingBarrier, diag.InFlightAtExit}, unordered)
	unsignalled = slices.Concat(rules{diag.Deadlock}, unordered)
	unbalanced  = rules{diag.Deadlock, diag.CBLeftover, diag.CBWrap, diag.OutOfBounds}
	tooSmall    = rules{diag.BadCount, diag.CBWrap, diag.OutOfBounds, diag.Deadlock}
	misordered  = rules{diag.DSTOrder}

	barriers = perRow{
		ttkernel.NoCAsyncReadBarrier: unfinished, ttkernel.NoCAsyncWriteBarrier: unfinished, ttkernel.NoCAsyncWritesFlushed: unfinished,
		ttkernel.NoCAsyncReadBarrierWithTrID: unfinished, ttkernel.NoCAsyncWriteBarrierWithTrID: unfinished,
		ttkernel.NoCAsyncAtomicBarrier: {diag.InFlightAtExit},
	}
	cbCalls = perRow{
		ttkernel.CBReserveBack: {diag.CBUnreserved},
		ttkernel.CBWaitFront:   {diag.CBUnwaited, diag.Race}, // a thread that never pops is no consumer without its wait
		ttkernel.CBPushBack:    unbalanced, ttkernel.CBPopFront: unbalanced,
	}
	largerCounts = perRow{
		ttkernel.CBReserveBack: tooSmall, ttkernel.CBWaitFront: tooSmall,
		ttkernel.CBPushBack: {diag.CBUnreserved, diag.BadCount}, ttkernel.CBPopFront: {diag.CBUnwaited, diag.BadCount},
	}
	semaphoreCalls = perRow{
		ttkernel.SemaphoreWait: unsignalled, ttkernel.SemaphoreWaitMin: unsignalled,
		ttkernel.NoCSemaphoreInc: unsignalled, ttkernel.NoCSemaphoreSet: unsignalled,
	}
	handOvers = perRow{
		ttkernel.TileRegsAcquire: misordered, ttkernel.TileRegsCommit: misordered, ttkernel.TileRegsWait: misordered, ttkernel.TileRegsRelease: misordered,
	}
	// calls holds what delaying each call may break, and so does hastening it.
	calls = lo.Assign(barriers, cbCalls, semaphoreCalls, handOvers)
)

var faults = []fault{
	{"drop-barrier", barriers.at, site.drop},
	{"flush-for-barrier", perRow{ttkernel.NoCAsyncWriteBarrier: unfinished}.at, becomes(ttkernel.NoCAsyncWritesFlushed)},
	{"wrong-barrier", perRow{ttkernel.NoCAsyncReadBarrier: unfinished, ttkernel.NoCAsyncAtomicBarrier: unfinished}.at, becomes(ttkernel.NoCAsyncWriteBarrier)},
	{"drop-cb-call", cbCalls.at, site.drop},
	{"count-up", largerCounts.at, adds(1, 1)},
	{"count-down", func(s site) rules { return besides(cbCalls.at(s), diag.BadCount) }, adds(1, -1)},
	{"drop-semaphore-call", semaphoreCalls.at, site.drop},
	{"semaphore-up", semaphoreCalls.at, adds(1, 1)},
	{"semaphore-down", semaphoreCalls.at, adds(1, -1)},
	{"drop-hand-over", handOvers.at, site.drop},
	{"swap-calls", swapped, site.delay},
	{"slot-too-high", perRow{ttkernel.PackTile: {diag.DSTCapacity}}.at, adds(0, chip.DSTTiles)},
	{"misalign", perRow{ttkernel.NoCAsyncRead: {diag.Misaligned, diag.OutOfBounds, diag.CBUnreserved, diag.UnwrittenRead}}.at, func(s site) {
		s.add(s.op().Def.OperandIndex("dst_local_l1_addr"), 4)
	}},
}

func becomes(def *ir.OpDef) func(site) { return func(s site) { s.op().Def = def } }

func adds(operand int, n int32) func(site) { return func(s site) { s.add(operand, n) } }

func besides(some rules, more ...diag.Rule) rules {
	if some == nil {
		return nil
	}
	return slices.Concat(some, more)
}

// swapped is for a call that synchronizes and its neighbour, whichever comes first. Swapping two others would only change the sums.
func swapped(s site) rules {
	next := s.next()
	if next == nil || next.Def.Terminator || len(next.Regions) > 0 || len(s.op().Results) > 0 {
		return nil
	}
	if either := slices.Concat(calls[s.op().Def], calls[next.Def]); len(either) > 0 {
		return lo.Uniq(besides(either, diag.CBUnreserved, diag.CBUnwaited, diag.MissingBarrier))
	}
	return nil
}
