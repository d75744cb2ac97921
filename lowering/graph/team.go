package graph

import (
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/lowering/expr"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// When there are few lines to reduce, a team of cores shares each. Every member reduces a piece, fetches
// what the others got, and finishes the reduction for itself. A core then has just one piece, so nothing is ever reused.
const (
	maxTeam  = 16 // the exchange grows with its square
	minPiece = 4  // tiles
)

// exchange carries one reduction's partial results round a team.
type exchange struct {
	own, all ring
	ready    int // a semaphore that counts the members whose own result is there
}

// teamSize is how many cores should share each of some lines.
func teamSize(lines, length, cores int) int {
	return max(min(cores/lines, length/minPiece, maxTeam), 1)
}

// team is how many cores share each line that is reduced.
func (l *lines) team() int {
	if l.anchor().kind != reduced {
		return 1
	}
	return l.lineShape()[l.along]
}

func (l *lines) newExchange(j *job, n *node) exchange {
	e := exchange{own: j.newRing(n.format, 1), all: j.newRing(n.format, l.team()), ready: j.newSemaphore(0)}
	j.Launches[j.launch].CBs[e.own.index].Resident = true // the others may read it until the launch ends
	return e
}

// share is the writer's part.
func (l *lines) share(k *kernel, e exchange, first place) {
	eachMember := func(body func(member, x, y index.Expr)) {
		k.repeat(l.team(), func(member index.Expr) {
			y, x := l.lineShape().number(first.with(l.along, member)).DivMod(k.job.Chip.Grid().Width())
			body(member, x, y)
		})
	}
	k.wait(e.own, 1)
	eachMember(func(_, x, y index.Expr) {
		to := k.OnCore(k.value(x), k.value(y), k.Semaphore(e.ready))
		k.NoCSemaphoreInc(k.GetNoCAddr(to.X, to.Y, to.Address), k.Const(1))
	})
	k.NoCAsyncAtomicBarrier()
	k.SemaphoreWait(k.SemaphorePointer(e.ready), k.Const(l.team()))
	k.fetch(e.all, l.team(), func(to pages) {
		own := k.GetReadPtr(k.CB(e.own.index))
		eachMember(func(member, x, y index.Expr) {
			k.Read(k.OnCore(k.value(x), k.value(y), own), to(member), k.Const(e.own.format.TileBytes()))
		})
	})
}

// combine is the compute kernel's part. It leaves the whole team's result in the first slot.
func (l *lines) combine(k *kernel, e exchange, c combiner) {
	k.wait(e.all, l.team())
	k.eval(0, c.neutral())
	k.repeat(l.team(), func(member index.Expr) { k.eval(0, c.apply(expr.Slot(0, c.format), e.all.tile(k.value(member)))) })
	k.pop(e.all, l.team())
}

func (j *job) newSemaphore(initial int) int {
	return j.AddSemaphore(j.launch, launch.Semaphore{Initial: initial, Cores: j.set(), Pos: j.pos})
}
