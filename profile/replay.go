package profile

import (
	"container/heap"
	"context"
	"fmt"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/machine"
)

// replay plays one launch's tracks against a clock, always moving whatever is due next.
type replay struct {
	network
	grid    int // cores on the chip
	now     float64
	due     agenda
	entered int // entries so far, which keeps those due at once in order
	threads []*thread
	cores   map[chip.Core]*core
	// observe, if set, hears of each event when it ends: the thread waited from ready until start.
	observe func(t *thread, e *event, ready, start float64)
}

type thread struct {
	*track
	at           *core
	next         int // in order
	working      bool
	ready, start float64 // when it came to the event, and when that could begin
	inFlight     []flight
	tallies      []tally // for each of the track's events
	entry        entry
}

type tally struct {
	times  int64
	waited float64
}

type core struct {
	rings               [chip.MaxCBs]ring
	committed, released int
	fed, taken          int
	blocked             []*thread
	in, out             [chip.NoCs]channel
	semaphores          [chip.MaxSemaphores]semaphore
}

// ring is the occupancy of a CB.
type ring struct {
	pages, peak       int
	since, pageCycles float64
}

func (r *ring) change(pages int, now float64) {
	r.pageCycles += float64(r.pages) * (now - r.since)
	r.pages, r.since = r.pages+pages, now
	r.peak = max(r.peak, r.pages)
}

func newReplay(c chip.Chip, tracks []*track) *replay {
	r := &replay{network: newNetwork(c), grid: c.Grid().Count(), cores: map[chip.Core]*core{}}
	for _, track := range tracks {
		t := &thread{track: track, at: r.core(track.core), tallies: make([]tally, len(track.events))}
		t.entry.act = func() { r.advance(t) }
		r.threads = append(r.threads, t)
		r.schedule(&t.entry, 0)
	}
	return r
}

func (r *replay) core(at chip.Core) *core {
	if r.cores[at] == nil {
		r.cores[at] = &core{}
	}
	return r.cores[at]
}

func (r *replay) run(ctx context.Context) error {
	for steps := 0; len(r.due) > 0; steps++ {
		if steps%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		next := heap.Pop(&r.due).(*entry)
		r.now = next.time
		next.act()
	}
	for _, t := range r.threads {
		if t.next < len(t.order) {
			return fmt.Errorf("%v: cannot estimate the time: on core %v this wait ends only on some schedules", t.event().op.Pos, t.core)
		}
	}
	return nil
}

func (t *thread) event() *event { return &t.events[t.order[t.next]] }

// advance ends the event that a thread is working on, and starts its next if that can start.
func (r *replay) advance(t *thread) {
	if t.working {
		e, tally := t.event(), &t.tallies[t.order[t.next]]
		r.finish(t, e)
		if tally.times, tally.waited = tally.times+1, tally.waited+t.start-t.ready; r.observe != nil {
			r.observe(t, e, t.ready, t.start)
		}
		t.next, t.working, t.ready = t.next+1, false, r.now
	}
	if t.next == len(t.order) {
		return
	}
	e := t.event()
	if !t.canStart(e) {
		t.at.blocked = append(t.at.blocked, t)
		return
	}
	t.working, t.start = true, r.now
	if e.kind == barrier {
		t.start = max(r.now, t.await(e.barrier))
	}
	r.schedule(&t.entry, t.start+e.cycles)
}

// unpackAhead is how many ops' operands the source registers hold.
const unpackAhead = 2

func (t *thread) canStart(e *event) bool {
	switch c := t.at; {
	case e.kind == onCB && e.cbAction == machine.Reserve:
		return e.cb.Pages-c.rings[e.cb.Index].pages >= e.pages
	case e.kind == onCB && e.cbAction == machine.Wait:
		return c.rings[e.cb.Index].pages >= e.pages
	case e.kind == onDST && e.dstAction == machine.Acquire:
		return c.committed == c.released || c.committed == c.released+1 && !t.kernel.FullSync
	case e.kind == onDST && e.dstAction == machine.Await:
		return c.committed > c.released
	case e.kind == unpack:
		return c.fed-c.taken < unpackAhead
	case e.kind == matrixMath:
		return c.fed > c.taken
	case e.kind == awaitSemaphore && e.to.semaphore != nil:
		s := c.semaphore(e.to.semaphore)
		return s.unknown || s.value == e.value || e.atLeast && s.value > e.value
	}
	return true
}

func (r *replay) finish(t *thread, e *event) {
	switch c := t.at; {
	case e.kind == onCB && e.cbAction == machine.Push:
		c.rings[e.cb.Index].change(e.pages, r.now)
	case e.kind == onCB && e.cbAction == machine.Pop:
		c.rings[e.cb.Index].change(-e.pages, r.now)
	case e.kind == onDST && e.dstAction == machine.Commit:
		c.committed++
	case e.kind == onDST && e.dstAction == machine.Release:
		c.released++
	case e.kind == unpack:
		c.fed++
	case e.kind == matrixMath:
		c.taken++
	case e.kind == setSemaphore && e.to.semaphore != nil:
		*c.semaphore(e.to.semaphore) = semaphore{value: e.value, used: true}
	case e.kind == issue:
		r.send(t, e)
		return
	default:
		return
	}
	r.wake(t.at)
}

func (r *replay) wake(c *core) {
	still := c.blocked[:0]
	for _, t := range c.blocked {
		if t.canStart(t.event()) {
			r.schedule(&t.entry, r.now)
		} else {
			still = append(still, t)
		}
	}
	c.blocked = still
}

// entry is something that is due at a time.
type entry struct {
	time   float64
	serial int
	act    func()
}

func (r *replay) schedule(e *entry, time float64) {
	e.time, e.serial, r.entered = time, r.entered, r.entered+1
	heap.Push(&r.due, e)
}

// agenda is a heap of entries, earliest first.
type agenda []*entry

func (a agenda) Len() int { return len(a) }
func (a agenda) Less(i, j int) bool {
	return a[i].time < a[j].time || a[i].time == a[j].time && a[i].serial < a[j].serial
}
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(e any)   { *a = append(*a, e.(*entry)) }
func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}
