package machine

import (
	"encoding/binary"
	"iter"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/vector"
	"github.com/tilewright/tilewright/ir"
)

// TransferKind says which of a NoC's counters a transfer is on.
type TransferKind uint8

// The kinds.
const (
	Read TransferKind = iota
	Write
	Atomic
)

// Transfer is a NoC request. It lands as late as it may: when a barrier asks for it, or the core has nothing else to do.
type Transfer struct {
	Thread *Thread
	Op     *ir.Op
	Serial int // counts the thread's transfers from 0
	Kind   TransferKind
	NoC    int
	ID     int  // its transaction id; 0 unless it was given one
	Posted bool // never acknowledged
	Linked bool

	From  Span   // unset if the request itself carries Value
	Value uint32 // an Atomic's increment, or the word of an inline Write
	To    Span   // of a multicast, on any one receiver

	Multicast bool
	Receivers chip.Rect // logical; the sender is left out unless Loopback
	Loopback  bool

	left    bool   // it has read its source, which only a hostile schedule does ahead of landing
	payload []byte // what it read then
}

// Targets are the places that the transfer writes.
func (tr *Transfer) Targets() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		if !tr.Multicast {
			yield(tr.To)
			return
		}
		for y := tr.Receivers.First.Y; y <= tr.Receivers.Last.Y; y++ {
			for x := tr.Receivers.First.X; x <= tr.Receivers.Last.X; x++ {
				core := tr.Thread.machine.coreAt(chip.Core{X: x, Y: y})
				if (tr.Loopback || core != tr.Thread.Core) && !yield(tr.To.On(core)) {
					return
				}
			}
		}
	}
}

// isLocal reports whether the transfer touches no other core.
func (tr *Transfer) isLocal() bool {
	near := func(s Span) bool { return s.Core == nil || s.Core == tr.Thread.Core }
	return !tr.Multicast && near(tr.From) && near(tr.To)
}

// Word is what a write of one word would store if it landed now.
func (tr *Transfer) Word() uint32 {
	if tr.From.Region == nil {
		return tr.Value
	}
	return tr.Thread.machine.word(tr.From)
}

// issue starts a transfer whose spans are resolved. It returns what a step should.
func (t *Thread) issue(transfer Transfer) bool {
	transfer.Thread, transfer.Op, transfer.Serial = t, t.Op(), t.issued
	t.pending, t.issued = append(t.pending, transfer), t.issued+1
	last := len(t.pending) - 1
	tr := &t.pending[last]
	signals := tr.To.Region.Semaphore != nil
	ok := t.checkAlignment(tr) && (!signals || t.checkSignal(tr))
	if ok {
		t.machine.monitor.Issue(tr)
	}
	if !ok || t.machine.Buffers == nil && !signals { // without data, only signals have anything to deliver
		t.pending = t.pending[:last]
	}
	return ok
}

// checkAlignment checks that a transfer's two addresses agree, modulo what its source needs. Otherwise the chip moves the wrong bytes.
func (t *Thread) checkAlignment(tr *Transfer) bool {
	if tr.From.Region == nil || t.Vague.Near || t.Vague.Far {
		return true
	}
	align := chip.L1Align
	if tr.From.InDRAM() {
		align = t.machine.facts.DRAMAlign
	}
	from, to := tr.From.residue(align), tr.To.residue(align)
	if from == to {
		return true
	}
	t.fail(diag.Misaligned, "on %s these two addresses must agree modulo %d, but that in %s leaves %d and that in %s leaves %d",
		t.machine.facts.Name, align, tr.From.Region.Name, from, tr.To.Region.Name, to)
	t.fault.WithFix("make the offsets, and the size of a CB's pages, multiples of %d", align)
	return false
}

// land completes the thread's pending transfers that are chosen, in order. It reports whether there were any.
func (t *Thread) land(chosen func(*Transfer) bool) bool {
	kept := 0
	for i := range t.pending {
		if transfer := &t.pending[i]; chosen(transfer) {
			t.machine.deliver(transfer)
		} else if kept++; kept <= i {
			t.pending[kept-1] = *transfer
		}
	}
	landed := kept < len(t.pending)
	t.pending = t.pending[:kept]
	return landed
}

func (m *machine) deliver(tr *Transfer) {
	stats := &tr.Thread.Core.stats
	for target := range tr.Targets() {
		switch to := m.bytes(target); {
		case to == nil:
		case tr.payload != nil:
			copy(to, tr.payload)
		case tr.From.Region != nil && tr.From.InDRAM() != target.InDRAM():
			vector.CopyPage(to, m.bytes(tr.From))
		case tr.From.Region != nil:
			copy(to, m.bytes(tr.From))
		case tr.Kind == Atomic:
			binary.LittleEndian.PutUint32(to, binary.LittleEndian.Uint32(to)+tr.Value)
		default:
			binary.LittleEndian.PutUint32(to, tr.Value)
		}
		switch size := int64(target.Size); {
		case target.InDRAM():
			stats.DRAMBytesWritten += size
		case tr.From.InDRAM():
			stats.DRAMBytesRead += size
		default:
			stats.NoCBytes += size
		}
		if target.Core != nil {
			target.Core.awake = true
		}
	}
	m.monitor.Land(tr)
}

// Barrier is a wait for some of a thread's transfers.
type Barrier struct {
	Kind   TransferKind
	NoC    int
	Flush  bool // it waits only until they have left
	Posted bool // it is for posted transfers, not for the others
	ByID   bool // it is only for those with this ID
	ID     int
}

// Covers reports whether the barrier waits for the transfer.
func (b Barrier) Covers(tr *Transfer) bool {
	return tr.Kind == b.Kind && tr.NoC == b.NoC && tr.Posted == b.Posted && (!b.ByID || tr.ID == b.ID)
}

// await returns false until the barrier's transfers have landed. Those to other cores land between turns.
func (t *Thread) await(barrier Barrier) bool {
	done := true
	t.land(func(tr *Transfer) bool {
		covered := barrier.Covers(tr)
		if t.machine.Hostile {
			done = done && (!covered || barrier.Flush && tr.left)
			return false
		}
		done = done && (!covered || tr.isLocal())
		return covered && done
	})
	if done {
		t.machine.monitor.Barrier(t, barrier)
	}
	return done
}
