package gen

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// semaphoreProtocol shuffles tiles among the cores of a team in phases, with nothing but a barrier to keep them apart.
// The tiles go through each other's L1, or through DRAM.
func semaphoreProtocol(s *scene) {
	t, format := s.team(2), pick(s.chooser, "format", allFormats...)
	n, size, phases := t.Count(), format.TileBytes(), s.count("phases", 1, 5)
	in, tiles := s.input(format, column(n))
	stride := s.between("stride", 1, n-1)
	out := s.output(format, column(n), lo.Times(n, func(rank int) tile { return tiles[(rank+phases*stride)%n] }))

	scratch, through := t.Scratch(2*size), s.oneOf("through", "read", "write", "dram")
	var mailbox dsl.Buffer
	if through == "dram" {
		mailbox = s.program.Intermediate(s.newName("mailbox"), format, 2*n*side, side)
	}
	meet, link, loop := s.barrier(t), s.link(), s.looper()
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		rank := t.rank(k)
		source, target := rank.Add(stride).Mod(n), rank.Add(n-stride).Mod(n)
		half := func(phase dsl.Int) dsl.Addr { return k.Addr(scratch).Add(phase.And(1).Mul(size)) }
		link.fetch(noc, in, rank, 1, half(k.Int(0)))
		loop(k, phases, func(phase dsl.Int) {
			now, next, box := half(phase), half(phase.Add(1)), phase.And(1).Mul(n)
			switch through {
			case "read":
				meet(k, noc, phase)
				noc.Read(t.at(noc, source, now), next, size).ReadBarrier()
			case "write":
				noc.Write(now, t.at(noc, target, next), size).WriteBarrier()
				meet(k, noc, phase)
			default:
				link.write(noc, mailbox, box.Add(rank), now)
				noc.WriteBarrier()
				meet(k, noc, phase)
				link.fetch(noc, mailbox, box.Add(source), 1, next)
			}
		})
		link.write(noc, out, rank, half(k.Int(phases)))
		noc.WriteBarrier().AtomicBarrier()
	})
}

// barrier is the code by which a team's cores meet for the nth time: none goes on until all have come.
type barrier func(k *dsl.Kernel, noc *dsl.NoC, nth dsl.Int)

func (s *scene) barrier(t team) barrier {
	switch s.oneOf("barrier", "central", "token", "all-to-all", "dissemination") {
	case "central":
		return t.centralBarrier(s.between("leader", 0, t.Count()-1), s.between("increment", 1, 3), s.flag("multicast"))
	case "token":
		return t.tokenBarrier(s.flag("inline"))
	case "all-to-all":
		return t.allToAllBarrier()
	}
	return t.disseminationBarrier()
}

// centralBarrier has a leader count the others in, and then let them go.
func (t team) centralBarrier(leader, increment int, multicast bool) barrier {
	come, leave := t.NewSemaphore(0), t.NewSemaphore(0)
	return func(k *dsl.Kernel, noc *dsl.NoC, nth dsl.Int) {
		k.IfElse(t.rank(k).Eq(leader), func() {
			noc.SemaphoreWait(come, increment*(t.Count()-1)).SemaphoreSet(come, 0)
			if multicast {
				noc.SemaphoreSet(leave, nth.Add(1)).SemaphoreMulticast(leave, t.Rect).Flush()
			} else {
				for i := range k.RangeBy(1, t.Count(), 1) {
					noc.SemaphoreInc(t.at(noc, i.Add(leader).Mod(t.Count()), leave), 1)
				}
			}
		}, func() {
			noc.SemaphoreInc(t.at(noc, k.Int(leader), come), increment).SemaphoreWait(leave, nth.Add(1))
		})
	}
}

// tokenBarrier sends a token round the team twice, as an increment or as an inline write.
func (t team) tokenBarrier(inline bool) barrier {
	token := t.NewSemaphore(0)
	return func(k *dsl.Kernel, noc *dsl.NoC, nth dsl.Int) {
		rank := t.rank(k)
		next := t.at(noc, rank.Add(1).Mod(t.Count()), token)
		for lap := range k.Range(2) {
			seen := nth.Mul(2).Add(lap).Add(1)
			k.If(rank.Ne(0), func() { noc.SemaphoreWait(token, seen) })
			if inline {
				noc.WriteInline(next, seen)
			} else {
				noc.SemaphoreInc(next, 1)
			}
			k.If(rank.Eq(0), func() { noc.SemaphoreWait(token, seen) })
		}
	}
}

// allToAllBarrier has each core signal all, itself included. Two semaphores take turns, so that no core's next signal counts for this time.
func (t team) allToAllBarrier() barrier {
	even, odd := t.NewSemaphore(0), t.NewSemaphore(0)
	return func(k *dsl.Kernel, noc *dsl.NoC, nth dsl.Int) {
		on := func(come dsl.Semaphore) func() {
			return func() {
				for other := range k.Range(t.Count()) {
					noc.SemaphoreInc(t.at(noc, other, come), 1)
				}
				noc.SemaphoreWait(come, nth.Div(2).Add(1).Mul(t.Count()))
			}
		}
		k.IfElse(nth.And(1).Eq(0), on(even), on(odd))
	}
}

// disseminationBarrier has each core signal the one 1, 2, 4 and so on ranks ahead.
func (t team) disseminationBarrier() barrier {
	var levels []dsl.Semaphore
	for 1<<len(levels) < t.Count() {
		levels = append(levels, t.NewSemaphore(0))
	}
	return func(k *dsl.Kernel, noc *dsl.NoC, nth dsl.Int) {
		for level, come := range levels {
			noc.SemaphoreInc(t.at(noc, t.rank(k).Add(1<<level).Mod(t.Count()), come), 1).SemaphoreWaitMin(come, nth.Add(1))
		}
	}
}
