package machine

import (
	"container/heap"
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
	actors   []*actor
	byCore   [][]*actor
	hopeful  ranking // all that have not failed to move since their core last changed
	lastRank int
	patience int // moves between new rankings, on average
}

// mostInFlight is how many transfers a thread may have under way before it is held back. Each move looks at them all.
const mostInFlight = 128

// actor is a thread, or the NoC working on that thread's transfers of one kind.
type actor struct {
	thread *Thread
	isNoC  bool
	kind   TransferKind

	rank    int
	hopeful bool
}

// ranking is a heap of actors.
type ranking []*actor

func (r ranking) Len() int           { return len(r) }
func (r ranking) Less(i, j int) bool { return r[i].rank < r[j].rank }
func (r ranking) Swap(i, j int)      { r[i], r[j] = r[j], r[i] }
func (r *ranking) Push(who any)      { *r = append(*r, who.(*actor)) }
func (r *ranking) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}

func newAdversary(m *machine, threads []*Thread) *adversary {
	a := &adversary{machine: m, random: rand.New(rand.NewPCG(m.Seed, uint64(m.launch.Index))), byCore: make([][]*actor, len(m.cores))}
	for _, t := range threads {
		own := []*actor{{thread: t}}
		for kind := Read; kind <= Atomic && t.Kind&chip.Movers != 0; kind++ {
			own = append(own, &actor{thread: t, isNoC: true, kind: kind})
		}
		a.actors, a.byCore[t.Core.Index] = append(a.actors, own...), append(a.byCore[t.Core.Index], own...)
	}
	a.patience = 1 << (2 + 2*a.random.IntN(6))
	a.rank()
	a.rouse(a.actors)
	return a
}

func (a *adversary) rank() {
	for i, rank := range a.random.Perm(len(a.actors)) {
		a.actors[i].rank = rank
	}
	a.lastRank = len(a.actors)
	heap.Init(&a.hopeful)
}

func (a *adversary) rouse(actors []*actor) {
	for _, who := range actors {
		if busy := len(who.thread.pending) > 0; !who.hopeful && (busy || !who.isNoC && !who.thread.exited) {
			who.hopeful = true
			heap.Push(&a.hopeful, who)
		}
	}
}

// moveFirst moves the first actor that can, and gives it. It is then out of the ranking until it is roused.
func (a *adversary) moveFirst() *actor {
	for len(a.hopeful) > 0 {
		who := heap.Pop(&a.hopeful).(*actor)
		if who.hopeful = false; a.move(who) {
			return who
		}
	}
	return nil
}

// round makes some moves, and returns false once the launch has come to rest.
func (a *adversary) round(context.Context) bool {
	for range turnFuel {
		mover := a.moveFirst()
		if mover == nil { // rest is not taken on trust
			a.rouse(a.actors)
			if mover = a.moveFirst(); mover == nil {
				return false
			}
		}
		if a.random.IntN(a.patience) == 0 { // stall it, wherever it has got to
			a.lastRank++
			mover.rank = a.lastRank
		}
		a.rouse(a.byCore[mover.thread.Core.Index])
		if a.random.IntN(a.patience*len(a.actors)) == 0 {
			a.rank()
		}
	}
	a.tellProgress()
	return true
}

func (a *adversary) move(who *actor) bool {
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
			for target := range tr.Targets() {
				if target.Core != nil {
					a.rouse(a.byCore[target.Core.Index])
				}
			}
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
	if last.Kind == Read {
		return last
	}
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
