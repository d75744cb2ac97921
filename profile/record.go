package profile

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

// The simulator's order is not the order in time, which decides who waits for a bank or a link.
// So a run is recorded, a list of events for each thread, and then replayed against a clock.

type eventKind uint8

const (
	onCB eventKind = iota
	onDST
	unpack
	matrixMath // it takes what the unpacker fed
	plainWork
	issue
	barrier
	setSemaphore
	awaitSemaphore
)

// event is one thing that a thread does. It is comparable, so that a loop's events are stored once.
type event struct {
	op     *ir.Op
	kind   eventKind
	cycles float64
	tiles  int

	cbAction  machine.CBAction
	cb        *launch.CB
	pages     int
	dstAction machine.DSTAction

	// A transfer is described by the barrier that waits for it alone.
	barrier   machine.Barrier
	from, to  endpoint
	bytes     int
	multicast bool
	receivers chip.Rect
	loopback  bool

	// A semaphore's word is at to, and another's that is copied to it at from.
	value   uint32
	atLeast bool
}

// endpoint is a core, or a DRAM bank. The zero value is the request itself, which carries a value.
type endpoint struct {
	core      chip.Core
	inL1      bool
	bank      int // counted from 1
	semaphore *launch.Semaphore
}

// track is what one thread did.
type track struct {
	core   chip.Core
	thread chip.Thread
	kernel launch.Function
	events []event
	order  []int32 // indices of events
}

type recorder struct {
	machine.Unmonitored
	plan     *launch.Plan
	launches [][]*track

	// These are of the current launch, by thread.
	known    []map[event]int32
	unpacker map[*machine.Core]*machine.Thread
	unpacked [][]int // the sizes of the tiles that math has yet to work on
}

func (r *recorder) Launch(_ *machine.Launch, threads []*machine.Thread) {
	var tracks []*track
	r.known, r.unpacker, r.unpacked = nil, map[*machine.Core]*machine.Thread{}, make([][]int, len(threads))
	for _, t := range threads {
		tracks, r.known = append(tracks, &track{core: t.Core.Core, thread: t.Kind, kernel: t.Kernel}), append(r.known, map[event]int32{})
		if t.Kind == chip.Unpack {
			r.unpacker[t.Core] = t
		}
	}
	r.launches = append(r.launches, tracks)
}

func (r *recorder) add(t *machine.Thread, e event) {
	if e.op == nil {
		e.op = t.Op()
	}
	track := r.launches[len(r.launches)-1][t.ID]
	index, ok := r.known[t.ID][e]
	if !ok {
		index, track.events = int32(len(track.events)), append(track.events, e)
		r.known[t.ID][e] = index
	}
	track.order = append(track.order, index)
}

func (r *recorder) CB(t *machine.Thread, action machine.CBAction, cb *machine.CB, pages int) {
	r.add(t, event{kind: onCB, cycles: callCycles, cbAction: action, cb: cb.CB, pages: pages})
}

func (r *recorder) DST(t *machine.Thread, action machine.DSTAction) {
	r.add(t, event{kind: onDST, cycles: callCycles, dstAction: action})
}

func (r *recorder) Access(t *machine.Thread, span machine.Span, _ bool) {
	switch t.Kind {
	case chip.Unpack:
		r.unpacked[t.ID] = append(r.unpacked[t.ID], span.Size)
	case chip.Pack:
		r.add(t, event{kind: plainWork, cycles: float64(span.Size) / packRate})
	default:
		r.add(t, event{kind: plainWork, cycles: callCycles})
	}
}

func (r *recorder) Compute(t *machine.Thread, tiles int, fed bool) {
	op := t.Op()
	onMatrixUnit := op.Def.Threads&chip.Unpack != 0
	e := event{kind: plainWork, tiles: tiles, cycles: float64(tiles) * mathCycles(op, t.Kernel.Fidelity, onMatrixUnit)}
	if fed {
		unpacker, bytes, rate := r.unpacker[t.Core], 0, float64(unpackOne)
		for i, size := range r.unpacked[unpacker.ID] {
			if bytes += size; i > 0 && op.OperandFor(ir.SrcB) != nil {
				rate = unpackBoth
			}
		}
		r.unpacked[unpacker.ID] = r.unpacked[unpacker.ID][:0]
		r.add(unpacker, event{op: op, kind: unpack, cycles: float64(bytes) / rate})
		e.kind = matrixMath
	}
	r.add(t, e)
}

func (r *recorder) endpointOf(span machine.Span) endpoint {
	switch {
	case span.Region == nil:
		return endpoint{}
	case span.InDRAM():
		return endpoint{bank: 1 + span.Offset/span.Region.Buffer.PageSize()%r.plan.Chip.Facts().DRAMBanks}
	}
	return endpoint{core: span.Home(), inL1: true, semaphore: span.Region.Semaphore}
}

func (r *recorder) Issue(tr *machine.Transfer) {
	e := event{
		kind: issue, cycles: issueCycles, barrier: machine.Barrier{Kind: tr.Kind, NoC: tr.NoC, Posted: tr.Posted, ID: tr.ID},
		from: r.endpointOf(tr.From), to: r.endpointOf(tr.To), bytes: tr.To.Size,
		multicast: tr.Multicast, receivers: tr.Receivers, loopback: tr.Loopback,
	}
	if e.to.semaphore != nil {
		e.value = tr.Value
	}
	r.add(tr.Thread, e)
}

func (r *recorder) Barrier(t *machine.Thread, b machine.Barrier) {
	r.add(t, event{kind: barrier, cycles: callCycles, barrier: b})
}

func (r *recorder) SemaphoreSet(t *machine.Thread, semaphore machine.Span, value uint32) {
	r.add(t, event{kind: setSemaphore, cycles: callCycles, to: r.endpointOf(semaphore), value: value})
}

func (r *recorder) SemaphoreWait(t *machine.Thread, semaphore machine.Span, value uint32, atLeast bool) {
	r.add(t, event{kind: awaitSemaphore, cycles: callCycles, to: r.endpointOf(semaphore), value: value, atLeast: atLeast})
}

// targets visits the places that a transfer from a core writes.
func (e *event) targets(sender chip.Core, visit func(endpoint)) {
	if !e.multicast {
		visit(e.to)
		return
	}
	target := e.to
	for target.core.Y = e.receivers.First.Y; target.core.Y <= e.receivers.Last.Y; target.core.Y++ {
		for target.core.X = e.receivers.First.X; target.core.X <= e.receivers.Last.X; target.core.X++ {
			if e.loopback || target.core != sender {
				visit(target)
			}
		}
	}
}

// work is what the event adds to the counters each time that it happens on a core.
func (e *event) work(core chip.Core) (w Work) {
	w.TileOps = int64(e.tiles)
	if e.kind != issue {
		return w
	}
	e.targets(core, func(target endpoint) {
		switch {
		case target.bank != 0:
			w.DRAMBytesWritten += int64(e.bytes)
		case e.from.bank != 0:
			w.DRAMBytesRead += int64(e.bytes)
		default:
			w.NoCBytes += int64(e.bytes)
		}
	})
	return w
}
