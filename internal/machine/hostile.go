package machine

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tilewright/tilewright/chip"
)

// adversary is a scheduler that looks for trouble. It ranks the actors at random and always moves the first
// that can, so those at the end starve and their transfers land late. Now and then it ranks them anew.
type adversary struct {
	*machine
	random   *rand.Rand
	ranked   []actor
	patience int // moves between new rankings, on average
}

// mostInFlight is how many transfers a thread may have under way before it is held back. Each move looks at them all.
const mostInFlight = 128

// actor is a thread, or the NoC working on that thread's transfers of one kind.
type actor struct {
	thread *Thread
	isNoC  bool
	kind   TransferKind
}

func newAdversary(m *machine, threads []*Thread) *adversary {
	a := &adversary{machine: m, random: rand.New(rand.NewPCG(m.Seed, uint64(m.launch.Index)))}
	for _, t := range threads {
		a.ranked = append(a.ranked, actor{thread: t})
		for kind := Read; kind <= Atomic && t.Kind&chip.Movers != 0; kind++ {
			a.ranked = append(a.ranked, actor{t, true, kind})
		}
	}
	a.patience = 1 << (2 + 2*a.random.IntN(6))
	a.rank()
	return a
}

func (a *adversary) rank() {
	a.random.Shuffle(len(a.ranked), func(i, j int) { a.ranked[i], a.ranked[j] = a.ranked[j], a.ranked[i] })
}

// round makes some moves, and returns false once the launch has come to rest.
func (a *adversary) round(context.Context) bool {
	for range turnFuel {
		mover := slices.IndexFunc(a.ranked, a.move)
		if mover < 0 {
			return false
		}
		if a.random.IntN(a.patience) == 0 { // stall it, wherever it has got to
			stalled := a.ranked[mover]
			a.ranked = append(slices.Delete(a.ranked, mover, mover+1), stalled)
		}
		if a.random.IntN(a.patience*len(a.ranked)) == 0 {
			a.rank()
		}
	}
	a.tellProgress()
	return true
}

func (a *adversary) move(who actor) bool {
	t, core := who.thread, who.thread.Core
	if who.isNoC {
		return len(t.pending) > 0 && a.advance(t, who.kind)
	}
	if t.stuck && !core.awake || len(t.pending) > mostInFlight {
		return false
	}
	if core.awake {
		for _, other := range core.Threads {
			other.stuck = false
		}
	}
	core.engine, core.fuel, core.awake = a.engines[0], turnFuel, false
	core.engine.Mode = core.dst.mode
	core.awake = t.run(1 + a.random.IntN(4))
	t.stuck = !core.awake
	a.passes.Add(int64(turnFuel - core.fuel))
	return core.awake
}

// advance takes one of a thread's transfers a step on: out of its source, or into its target.
func (a *adversary) advance(t *Thread, kind TransferKind) bool {
	start := a.random.IntN(len(t.pending))
	for n := range t.pending {
		i := (start + n) % len(t.pending)
		if t.pending[i].Kind != kind {
			continue
		}
		tr := a.unhindered(t.pending[:i+1])
		if t.Core.awake = true; tr.left {
			t.land(func(other *Transfer) bool { return other == tr })
		} else if tr.left = true; tr.From.Region != nil {
			tr.payload = slices.Clone(a.bytes(tr.From))
		}
		return true
	}
	return false
}

// unhindered is the last of some transfers, or else an earlier one that the chip would have to finish first.
func (a *adversary) unhindered(pending []Transfer) *Transfer {
	last := &pending[len(pending)-1]
	for i := range pending[:len(pending)-1] {
		earlier := &pending[i]
		inOrder := earlier.sameStream(last) && (last.Multicast && (earlier.left || a.plan.Chip.Arch() == chip.Wormhole) ||
			earlier.To.Overlaps(last.To) && (last.Kind == Write || !earlier.Posted))
		if inOrder {
			return a.unhindered(pending[:i+1])
		}
	}
	return last
}

// sameStream reports whether two transfers of a thread are writes, or atomics, that take the same virtual channel.
func (tr *Transfer) sameStream(other *Transfer) bool {
	return tr.Kind != Read && tr.Kind == other.Kind && tr.NoC == other.NoC && tr.Multicast == other.Multicast && tr.Receivers == other.Receivers
}
