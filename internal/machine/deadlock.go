package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// blocked is a thread that waits for ever.
type blocked struct {
	*Thread
	pos       diag.Pos
	awaits    string           // what, in words
	semaphore Span             // if it is one
	cb        *CB              // or one of those
	gives     CBAction         // what the thread does with the CB's pages when it has them
	total     int              // how many it has given, or would if it went on
	next      *blocked         // a thread that would end the wait, if it could move
	deadEnd   *diag.Diagnostic // the fault, should there be no such thread
}

// deadlocks explains why some threads cannot move. Each waits, by way of others, for a cycle or for something
// that nobody is going to do. There is one diagnostic for each such cause, and it lists all who wait for it.
func (m *machine) deadlocks(threads []*Thread) (faults diag.List) {
	var all []*blocked
	byThread := map[*Thread]*blocked{}
	for _, t := range threads {
		if !t.exited {
			byThread[t] = &blocked{Thread: t, pos: t.Op().Pos}
			all = append(all, byThread[t])
		}
	}
	for _, b := range all {
		b.next = byThread[b.explain()]
	}
	m.lookAhead(all)

	waiting := map[*diag.Diagnostic][]*blocked{}
	for _, b := range all {
		cause := b.cause()
		i := slices.IndexFunc(faults, func(d *diag.Diagnostic) bool { return d.Pos == cause[0].pos && d.Thread == cause[0].Kind })
		if i < 0 {
			i, faults = len(faults), append(faults, describe(cause))
		}
		if fault := faults[i]; b.pos == fault.Pos && b.Kind == fault.Thread {
			fault.Cores = append(fault.Cores, b.Core.Core)
		} else if !slices.ContainsFunc(fault.Cycle, func(n diag.Note) bool { return n.Pos == b.pos }) {
			waiting[fault] = append(waiting[fault], b)
		}
	}
	for _, fault := range faults {
		slices.SortFunc(fault.Cores, chip.Core.Compare)
		listWaiting(fault, waiting[fault])
	}
	return faults
}

// cause is the thread at the dead end of the chain that this one waits for, or the cycle there.
func (b *blocked) cause() []*blocked {
	var path []*blocked
	for ; !slices.Contains(path, b); b = b.next {
		if path = append(path, b); b.next == nil {
			return []*blocked{b}
		}
	}
	cycle := path[slices.Index(path, b):]
	start := slices.Index(cycle, slices.MinFunc(cycle, func(a, b *blocked) int { // the same, wherever the cycle was entered
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Kernel.Func.Pos.Place().Line, b.Kernel.Func.Pos.Place().Line), cmp.Compare(a.ID, b.ID))
	}))
	return slices.Concat(cycle[start:], cycle[:start])
}

func describe(cause []*blocked) *diag.Diagnostic {
	first := cause[0]
	fault := first.deadEnd
	if first.next != nil {
		fault = diag.New(diag.Deadlock, first.pos, "deadlock: %d threads wait for each other", len(cause)).
			WithFix("change the order of these calls, or make a full CB deeper")
		if len(cause) == 1 {
			fault.Message = "deadlock: the thread waits for something that it does only later"
		}
		for _, b := range cause {
			fault.Cycle = append(fault.Cycle, diag.Note{Pos: b.pos, Message: fmt.Sprintf("the %v of core %v waits for %s", b.Kind, b.Core.Core, b.awaits)})
		}
	}
	fault.Thread = first.Kind
	return fault
}

func listWaiting(fault *diag.Diagnostic, waiting []*blocked) {
	for len(waiting) > 0 {
		first := waiting[0]
		var cores []chip.Core
		waiting = slices.DeleteFunc(waiting, func(b *blocked) bool {
			if b.pos == first.pos && b.Kind == first.Kind {
				cores = append(cores, b.Core.Core)
				return true
			}
			return false
		})
		slices.SortFunc(cores, chip.Core.Compare)
		fault.WithNote(first.pos, "so the %v of %s waits here, for %s", first.Kind, diag.NameCores(cores), first.awaits)
	}
}

// explain says what the thread waits for, and gives the thread of its own core that should provide it, if any.
func (b *blocked) explain() *Thread {
	in := &b.instrs[b.pc]
	if def := in.op.Def; def == ttkernel.CBWaitFront || def == ttkernel.CBReserveBack {
		cb, _ := b.Thread.cb(in, 0)
		return b.explainCB(cb, b.int(in, 1), def == ttkernel.CBWaitFront)
	}
	if span, value, atLeast, ok := b.AwaitedSemaphore(); ok {
		b.semaphore = span
		b.awaits = fmt.Sprintf("%s to be %s%d, and it is %d", span.Region.Name, lo.Ternary(atLeast, "at least ", ""), value, b.machine.word(span))
		b.deadEnd = diag.New(diag.Deadlock, b.pos, "deadlock: this waits for %s, and no signal is on its way", b.awaits).
			WithNote(span.Region.Pos, "declared here").WithFix("check how many signals this core is sent, and where they are sent")
		return nil
	}
	other := chip.Math
	switch {
	case b.Kind == chip.Math && (in.op.Def == ttkernel.TileRegsAcquire || b.Core.feed.full):
		other, b.awaits = chip.Pack, "pack to release DST"
	case b.Kind == chip.Math:
		other, b.awaits = chip.Unpack, "unpack to supply its tiles"
	case b.Kind == chip.Pack:
		b.awaits = "math to commit DST"
	case in.op.Def == ttkernel.UnpackStallOnPack:
		other, b.awaits = chip.Pack, "pack to catch up"
	default:
		b.awaits = "math to take its tiles"
	}
	b.deadEnd = diag.New(diag.Deadlock, b.pos, "deadlock: this waits for %s, which it never does", b.awaits).
		WithFix("each use of DST is Acquire, math, Commit, and then Wait, packs, Release")
	return b.Core.Threads[slices.IndexFunc(b.Core.Threads, func(t *Thread) bool { return t.Kind == other })]
}

func (b *blocked) explainCB(cb *CB, pages int, waits bool) *Thread {
	state := fmt.Sprintf("%s %s", cb.Region.Name, occupancy(cb.Pushed-cb.Popped, cb.Pages))
	needed, verb := ttkernel.CBPushBack, "pushes"
	if b.cb, b.gives, b.total = cb, Push, cb.Pushed; waits {
		b.gives, b.total = Pop, cb.Popped
		b.awaits = fmt.Sprintf("%s of %s", diag.Count(pages, "page"), state)
		b.deadEnd = diag.New(diag.Deadlock, b.pos, "deadlock: this waits for %s of %s in all, but the total pushed is %d",
			diag.Count(cb.Popped+pages, "page"), cb.Region.Name, cb.Pushed)
	} else {
		needed, verb = ttkernel.CBPopFront, "pops"
		b.awaits = fmt.Sprintf("room for %s in %s", diag.Count(pages, "page"), state)
		b.deadEnd = diag.New(diag.Deadlock, b.pos, "deadlock: this needs room for %s of %s in all, but it holds %d and the total popped is %d",
			diag.Count(cb.Pushed+pages, "page"), cb.Region.Name, cb.Pages, cb.Popped)
	}
	b.deadEnd.WithFix("make the producer and the consumer count the same pages")
	for _, t := range b.Core.Threads {
		if op := t.callOn(cb, needed); op != nil {
			b.deadEnd.WithNote(op.Pos, "the %v %s them here, and has ended", t.Kind, verb)
			return t
		}
	}
	b.deadEnd.WithNote(cb.Pos, "no kernel on this core %s it", verb)
	return nil
}

// callOn finds an op of the thread's code that is some call on a CB.
func (t *Thread) callOn(cb *CB, def *ir.OpDef) *ir.Op {
	for i := range t.instrs {
		if op := t.instrs[i].op; op.Def == def {
			if arg, ok := t.Kernel.ArgOf(op.Operands[0]); ok && arg.Ref == cb.Index {
				return op
			}
		}
	}
	return nil
}

// occupancy draws how full a CB is.
func occupancy(filled, pages int) string {
	const widest = 8
	width := min(pages, widest)
	full := (min(max(filled, 0), pages)*width + pages - 1) / pages
	return fmt.Sprintf("[%s%s] %d of %d full", strings.Repeat("#", full), strings.Repeat(".", width-full), filled, pages)
}

// lookAhead lets threads run on past their waits, to find who would update each semaphore and how many pages each would take in all.
// That spoils the machine's state, which is of no more use.
func (m *machine) lookAhead(all []*blocked) {
	const steps = 1 << 15
	p := &probe{waiting: map[Span][]*blocked{}}
	for _, b := range all {
		if b.semaphore.Region != nil {
			p.waiting[b.semaphore] = append(p.waiting[b.semaphore], b)
		}
	}
	m.monitor, m.Monitors, m.Buffers = p, nil, nil
	for _, b := range all {
		counts := b.cb != nil && b.next == nil
		if p.runner = b; !counts && (len(p.waiting) == 0 || b.Kind&chip.Movers == 0) {
			continue
		}
		for n := 0; n < steps && b.pc < len(b.instrs) && b.fault == nil; n++ {
			in := &b.instrs[b.pc]
			in.run(b.Thread, in)
			b.pc, b.pending = b.pc+1, b.pending[:0]
		}
		if counts && b.pc == len(b.instrs) && b.fault == nil {
			b.deadEnd.Message += fmt.Sprintf("; to reach its end, the thread has to %s %d", lo.Ternary(b.gives == Pop, "pop", "push"), b.total)
		}
	}
}

type probe struct {
	Unmonitored
	runner  *blocked
	waiting map[Span][]*blocked
}

func (p *probe) CB(_ *Thread, action CBAction, cb *CB, pages int) {
	if b := p.runner; cb == b.cb && action == b.gives {
		b.total += pages
	}
}

func (p *probe) Issue(tr *Transfer) {
	for target := range tr.Targets() {
		p.SemaphoreSet(nil, target, 0)
	}
}

func (p *probe) SemaphoreSet(_ *Thread, semaphore Span, _ uint32) {
	for _, b := range p.waiting[semaphore] {
		if b.next == nil && b != p.runner {
			b.next = p.runner
		}
	}
}
