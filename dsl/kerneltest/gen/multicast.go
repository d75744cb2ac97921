package gen

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dsl"
)

// multicastTree spreads blocks of tiles from one core of a team to all. In a tree, the root sends
// along its column, and each core there along its row. Every core writes out what it has got.
func multicastTree(s *scene) {
	t, format := s.team(2), pick(s.chooser, "format", allFormats...)
	rounds, block := s.count("rounds", 1, 6), s.count("block", 1, 5)
	root := chip.Core{X: t.First.X + s.between("root-x", 0, t.Width()-1), Y: t.First.Y + s.between("root-y", 0, t.Height()-1)}
	in, tiles := s.input(format, column(rounds*block))
	out := s.output(format, column(t.Count()*len(tiles)), slices.Repeat(tiles, t.Count()))
	t.CB(0, format, block*s.between("depth", 1, 3))

	hops := []*hop{s.hop(t, root)}
	if s.flag("tree") {
		hops = append(hops, s.hop(t, root))
		hops[0].onlyColumn, hops[1].eachRow = true, true
	}
	link, loop := s.link(), s.looper()
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		isRoot := k.CoreX().Eq(root.X).And(k.CoreY().Eq(root.Y))
		loop(k, rounds, func(round dsl.Int) {
			cb := k.CB(0).Produce(block)
			k.If(isRoot, func() { link.fetch(noc, in, round.Mul(block), block, cb.WritePtr()) })
			for _, h := range hops {
				h.pass(k, noc, round, cb.WritePtr(), block*cb.PageSize())
			}
		})
		noc.WriteBarrier().AtomicBarrier()
	})
	t.second(func(k *dsl.Kernel, noc *dsl.NoC) {
		loop(k, rounds, func(round dsl.Int) { link.drain(noc, k.CB(0), out, t.rank(k).Mul(rounds).Add(round).Mul(block), block) })
		link.finish(noc)
	})
}

// hop is one level of a tree: receivers say that they are ready, and their sender multicasts data and then a flag.
type hop struct {
	team                team
	root                chip.Core
	eachRow, onlyColumn bool
	ready, valid        dsl.Semaphore
	counting            bool   // the semaphores count up for good, and are not reset each round
	fence               string // what lies between data and flag
}

func (s *scene) hop(t team, root chip.Core) *hop {
	return &hop{
		team: t, root: root, ready: t.NewSemaphore(0), valid: t.NewSemaphore(0),
		counting: s.flag("counting"), fence: s.oneOf("fence", "barrier", "flush", "linked", "increment"),
	}
}

// From is the cores that a sender reaches, itself among them.
func (h *hop) From(sender chip.Core) dsl.Rect {
	rect := h.team.Rect
	if h.eachRow {
		rect.First.Y, rect.Last.Y = sender.Y, sender.Y
	}
	if h.onlyColumn {
		rect.First.X, rect.Last.X = h.root.X, h.root.X
	}
	return rect
}

func (h *hop) send(noc *dsl.NoC, turn dsl.Int, data dsl.Addr, size int) {
	switch h.fence {
	case "increment":
		noc.Multicast(data, h, data, size).WriteBarrier().SemaphoreIncMulticast(h.valid, h, 1)
		return
	case "linked":
		noc.Multicast(data, h, data, size, dsl.Linked).Flush()
	default:
		link{flush: h.fence == "flush"}.release(noc.Multicast(data, h, data, size))
	}
	noc.SemaphoreSet(h.valid, turn).SemaphoreMulticast(h.valid, h).Flush()
}

func (h *hop) pass(k *dsl.Kernel, noc *dsl.NoC, round dsl.Int, data dsl.Addr, size int) {
	senderY, inColumn := k.Int(h.root.Y), k.CoreX().Eq(h.root.X)
	if h.eachRow {
		senderY = k.CoreY()
	}
	sends := inColumn.And(k.CoreY().Eq(senderY))
	receives := sends.Not()
	if h.onlyColumn {
		receives = receives.And(inColumn)
	}
	turn := k.Int(1)
	if h.counting {
		turn = round.Add(1)
	}
	k.If(sends, func() {
		noc.SemaphoreWait(h.ready, turn.Mul(h.From(h.root).Count()-1))
		if !h.counting {
			noc.SemaphoreSet(h.ready, 0)
		}
		h.send(noc, turn, data, size)
	})
	k.If(receives, func() {
		if !h.counting {
			noc.SemaphoreSet(h.valid, 0)
		}
		noc.SemaphoreInc(noc.Addr(h.root.X, senderY, h.ready), 1).SemaphoreWait(h.valid, turn)
	})
}
