package gen

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// ring has each core of a team pass tiles on to the one some ranks ahead, through a few slots of scratch memory,
// with credits flowing back. Either the sender writes them or the receiver reads them. Each core writes out all that passes it.
func ring(s *scene) {
	t, format := s.team(2), pick(s.chooser, "format", allFormats...)
	n, size := t.Count(), format.TileBytes()
	steps, slots, stride := s.count("steps", 1, 12), s.between("slots", 2, 4), s.between("stride", 1, n-1)
	in, tiles := s.input(format, column(n))
	out := s.output(format, column(n*steps), lo.Times(n*steps, func(i int) tile { return tiles[(i/steps+(i%steps+1)*(n-stride))%n] }))

	scratch, start := t.Scratch(slots*size), s.between("initial", 0, 3)
	full, free := t.NewSemaphore(0), t.NewSemaphore(start)
	link, loop, pull := s.link(), s.looper(), s.flag("pull")
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		rank := t.rank(k)
		next, previous := rank.Add(stride).Mod(n), rank.Add(n-stride).Mod(n)
		slot := func(step dsl.Int) dsl.Addr { return k.Addr(scratch).Add(step.Mod(slots).Mul(size)) }
		link.fetch(noc, in, rank, 1, slot(k.Int(0)))
		loop(k, steps, func(step dsl.Int) {
			// The slot that this step fills was last a source so many steps ago.
			from, to, credits := slot(step), slot(step.Add(1)), step.Add(2-slots).Max(0).Add(start)
			if pull {
				noc.SemaphoreInc(t.at(noc, next, full), 1).SemaphoreWaitMin(full, step.Add(1)).SemaphoreWaitMin(free, credits)
				noc.Read(t.at(noc, previous, from), to, size).ReadBarrier()
			} else {
				noc.SemaphoreWaitMin(free, credits).Write(from, t.at(noc, next, to), size).WriteBarrier()
				noc.SemaphoreInc(t.at(noc, next, full), 1).SemaphoreWaitMin(full, step.Add(1))
			}
			noc.SemaphoreInc(t.at(noc, previous, free), 1)
			link.write(noc, out, rank.Mul(steps).Add(step), to)
			link.release(noc)
		})
		link.finish(noc)
		noc.AtomicBarrier()
	})
}
