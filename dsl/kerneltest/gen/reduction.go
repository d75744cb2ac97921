package gen

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// reduction sums a tile from each core of a team up a tree, round after round. The children of rank r
// are those from fanIn*r+1 on. Each writes its sum to a page of its parent's CB, once the parent has asked for it.
func reduction(s *scene) {
	e, t := s.engine(), s.team(2)
	format, n, rounds, fanIn := s.formatFor(e), t.Count(), s.count("rounds", 1, 4), s.between("fan-in", 1, 3)
	in, tiles := s.operand(format, column(rounds*n), s.flag("whole"))
	var total func(tiles []tile, rank int) tile
	total = func(tiles []tile, rank int) tile {
		sum := e.pack(e.unpack(tiles[rank]), format)
		for child := fanIn*rank + 1; child <= min(fanIn*rank+fanIn, n-1); child++ {
			sum = e.pack(e.add(e.unpack(sum), e.unpack(total(tiles, child))), format)
		}
		return sum
	}
	out := s.output(format, column(rounds), lo.Map(lo.Chunk(tiles, n), func(tiles []tile, _ int) tile { return total(tiles, 0) }))

	const own, inbox, partial, sum = 0, 1, 2, 16
	t.CB(own, format, s.between("depth", 1, 2))
	t.CB(inbox, format, fanIn)
	t.CB(partial, format, 2)
	t.CB(sum, format, s.between("depth", 1, 2))
	asked, arrived := t.NewSemaphore(0), t.NewSemaphore(0)
	link, loop, counting := s.link(), s.looper(), s.flag("counting")
	children := func(k *dsl.Kernel) dsl.Int { return k.Int(n - 1).Sub(t.rank(k).Mul(fanIn)).Max(0).Min(fanIn) }

	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		loop(k, rounds, func(round dsl.Int) {
			link.fill(noc, k.CB(own), in, round.Mul(n).Add(t.rank(k)), 1)
			k.CB(inbox).Produce(fanIn)
			for child := range k.Range(children(k)) {
				noc.SemaphoreInc(t.at(noc, t.rank(k).Mul(fanIn).Add(child).Add(1), asked), 1)
			}
			if counting {
				noc.SemaphoreWaitMin(arrived, children(k).Mul(round.Add(1)))
			} else {
				noc.SemaphoreWait(arrived, children(k)).SemaphoreSet(arrived, 0)
			}
		})
		noc.AtomicBarrier()
	})
	t.Compute(func(k *dsl.Kernel, dst *dsl.DST) {
		store := func(cb int) { dst.Commit().Wait().Pack(0, k.CB(cb).Produce(1)).Release() }
		loop(k, rounds, func(dsl.Int) {
			k.Scope(func() {
				dst.Acquire().CopyTile(k.CB(own).Consume(1), 0, 0)
				store(partial)
			})
			terms := k.CB(inbox).Consume(fanIn)
			for child := range k.Range(children(k)) {
				dst.Acquire().AddTiles(k.CB(partial).Consume(1), terms, 0, child, 0)
				store(partial)
			}
			dst.Acquire().CopyTile(k.CB(partial).Consume(1), 0, 0)
			store(sum)
		})
	}, e.options()...)
	t.second(func(k *dsl.Kernel, noc *dsl.NoC) {
		// The inbox is pushed whole, so its write pointer is its start on every core.
		place := t.rank(k).Sub(1)
		loop(k, rounds, func(round dsl.Int) {
			k.IfElse(place.Lt(0), func() { link.drain(noc, k.CB(sum), out, round, 1) }, func() {
				cb, parent := k.CB(sum).Consume(1), place.Div(fanIn)
				page := k.CB(inbox).WritePtr().Add(place.Mod(fanIn).Mul(cb.PageSize()))
				noc.SemaphoreWait(asked, round.Add(1)).Write(cb.ReadPtr(), t.at(noc, parent, page), cb.PageSize()).WriteBarrier()
				noc.SemaphoreInc(t.at(noc, parent, arrived), 1)
			})
		})
		link.finish(noc)
		noc.AtomicBarrier()
	})
}
