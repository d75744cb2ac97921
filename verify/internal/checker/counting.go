package checker

import (
	"math"
	"slices"
	"sort"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

// era is a semaphore's life from one store to the next, as one waiter sees it.
type era struct {
	store  *store
	known  uint64   // the store's value, plus the increments that have nothing more to tell the waiter
	total  uint64   // plus all the others
	chains []*chain // the others
	last   *ir.Op   // the last increment
}

func newEra(st *store, value uint32) *era {
	return &era{store: st, known: uint64(value), total: uint64(value)}
}

// chain is some increments by one sender, in order. Each knows all that the one before does.
type chain struct {
	sender     threadID
	increments []increment
}

type increment struct {
	clock   clock
	op      *ir.Op
	serial  int // among all updates in this run
	order   int // among the sender's transfers, which is the same in every run
	by, sum uint64
}

func extend(chains []*chain, sender threadID, inc increment) []*chain {
	i, found := slices.BinarySearchFunc(chains, sender, func(c *chain, id threadID) int { return int(c.sender - id) })
	if !found {
		chains = slices.Insert(chains, i, &chain{sender: sender})
	}
	c := chains[i]
	if inc.sum = inc.by; len(c.increments) > 0 {
		inc.sum += c.increments[len(c.increments)-1].sum
	}
	c.increments = append(c.increments, inc)
	return chains
}

// ignorant counts the chain's first increments, which do not know of a moment, and adds them up.
func (c *chain) ignorant(of stamp) (n int, sum uint64) {
	n = sort.Search(len(c.increments), func(i int) bool { return c.increments[i].clock.knows(of) })
	return n, c.sum(n)
}

// sum adds up the chain's first increments.
func (c *chain) sum(n int) uint64 {
	if n == 0 {
		return 0
	}
	return c.increments[n-1].sum - c.increments[0].sum + c.increments[0].by
}

// countOn orders a wait after each moment that it could not have ended without: those
// for which all the increments that do not know of it add up to less than the wait's value.
func (c *Checker) countOn(w *waiter, e *era, wait *wait) {
	w.retire(e)
	if e.known >= uint64(wait.value) {
		w.suspect(e, wait)
		return
	}
	// Whatever is proved is known to the earliest increments that are enough. All that they know
	// is proved if none of them can be spared, and any other that could stand in for one knows it too.
	before, epochs := c.vectorOf(w.thread), c.vectorOf(w.thread)
	enough, spare := e.earliest(uint64(wait.value))
	var stamps []stamp
	sum := e.known
	for _, chain := range enough {
		sum += chain.sum(len(chain.increments))
		inc := &chain.increments[len(chain.increments)-1]
		if s := (stamp{chain.sender, inc.clock.at(chain.sender)}); epochs[s.thread] < s.epoch {
			inc.clock.addTo(epochs)
			stamps = append(stamps, s)
		}
	}
	future := c.stillToCome(w.semaphore)
	if sum > uint64(wait.value) || !allKnow(spare, stamps) || !allKnow(future, stamps) {
		stamps = weaken(epochs, before, slices.Concat(e.chains, future), uint64(wait.value)-e.known)
	}
	w.claim(stamps, len(epochs))
	w.hear(epochs)
	w.retire(e)
	w.suspect(e, wait)
}

// earliest splits the chains into the increments that came first and reach a value, and the rest.
func (e *era) earliest(value uint64) (enough, spare []*chain) {
	cut := func(c *chain, serial int) int {
		return sort.Search(len(c.increments), func(i int) bool { return c.increments[i].serial > serial })
	}
	first, last := math.MaxInt, 0
	for _, c := range e.chains {
		if n := len(c.increments); n > 0 {
			first, last = min(first, c.increments[0].serial), max(last, c.increments[n-1].serial)
		}
	}
	if e.total > value {
		last = first + sort.Search(last-first, func(i int) bool {
			sum := e.known
			for _, c := range e.chains {
				sum += c.sum(cut(c, first+i))
			}
			return sum >= value
		})
	}
	for _, c := range e.chains {
		n := cut(c, last)
		if n > 0 {
			enough = append(enough, &chain{c.sender, c.increments[:n]})
		}
		if n < len(c.increments) {
			spare = append(spare, &chain{c.sender, c.increments[n:]})
		}
	}
	return enough, spare
}

func allKnow(chains []*chain, stamps []stamp) bool {
	for _, c := range chains {
		for _, s := range stamps {
			if !c.increments[0].clock.knows(s) {
				return false
			}
		}
	}
	return true
}

// weaken lowers each epoch to the latest that the increments ignorant of it fall short of need. It gives those that are news.
func weaken(epochs, before []uint32, chains []*chain, need uint64) (news []stamp) {
	for i, known := range before {
		epochs[i] = known + uint32(sort.Search(int(epochs[i]-known), func(step int) bool {
			var sum uint64
			for _, c := range chains {
				_, ignorant := c.ignorant(stamp{threadID(i), known + uint32(step) + 1})
				sum += ignorant
			}
			return sum >= need
		}))
		if epochs[i] > known {
			news = append(news, stamp{threadID(i), epochs[i]})
		}
	}
	return news
}

// retire drops the increments that the waiter knows were sent.
func (w *waiter) retire(e *era) {
	for _, c := range e.chains {
		n, sum := c.ignorant(stamp{c.sender, w.clock.at(c.sender) + 1})
		c.increments, e.known = c.increments[n:], e.known+sum
	}
}

// claim notes what a wait has been taken to prove. An increment to come that does not know it would refute that.
func (w *waiter) claim(stamps []stamp, threads int) {
	if w.claims == nil {
		w.claims = make([]uint32, threads)
	}
	for _, s := range stamps {
		if w.claims[s.thread] == 0 {
			w.proved = append(w.proved, s.thread)
		}
		w.claims[s.thread] = s.epoch
	}
}

// allows reports whether the waiter's claims hold even if a new increment lands early.
func (w *waiter) allows(inc *increment) bool {
	return inc.clock.knows(w.last) || !slices.ContainsFunc(w.proved, func(id threadID) bool { return inc.clock.at(id) < w.claims[id] })
}

// stillToCome is the increments that the last run met after this point.
func (c *Checker) stillToCome(s *semaphore) (future []*chain) {
	for _, foreseen := range s.foreseen {
		if rest := foreseen.from(c.byID[foreseen.sender].Issued() + 1); len(rest) > 0 {
			future = append(future, &chain{foreseen.sender, rest})
		}
	}
	return future
}

func (c *chain) from(order int) []increment {
	return c.increments[sort.Search(len(c.increments), func(i int) bool { return c.increments[i].order >= order }):]
}

// foresaw reports whether waits have reckoned with an increment, and with its knowing no more than it does.
func (s *semaphore) foresaw(sender threadID, inc *increment) bool {
	for _, c := range s.foreseen {
		if rest := c.from(inc.order); c.sender == sender && len(rest) > 0 && rest[0].order == inc.order {
			return inc.clock.covers(&rest[0].clock)
		}
	}
	return false
}

// doubt is a wait that proved less than its author may think.
type doubt struct {
	wait
	unproved []increment // the last of each sender
}

func (w *waiter) suspect(e *era, wait *wait) {
	var unproved []increment
	for _, c := range e.chains {
		if len(c.increments) > 0 {
			unproved = append(unproved, c.increments[len(c.increments)-1])
		}
	}
	if (len(e.chains) > 1 || w.semaphore.foreseen != nil) && unproved != nil {
		w.doubt = &doubt{*wait, unproved}
	}
}

// blameWait reports a race as the fault of a wait, if there would be none had all the increments come that could end it.
func (c *Checker) blameWait(t *thread, span machine.Span, earlier *access) bool {
	for _, w := range c.waiters {
		if w.doubt == nil || !t.clock.knows(w.doubt.stamp) {
			continue
		}
		if i := slices.IndexFunc(w.doubt.unproved, func(inc increment) bool { return inc.clock.knows(earlier.ended()) }); i >= 0 {
			c.faultAt(w.thread, w.doubt.op, diag.AmbiguousWait, "another sender's signal can end this wait, so it does not make it safe to use %v", span).
				WithNote(w.doubt.unproved[i].op.Pos, "this is the signal of %v, which may not have come", c.byID[earlier.thread]).
				WithNote(earlier.op.Pos, "it uses the memory here").WithNote(t.Op().Pos, "%v uses the memory here", t).
				WithFix("give each sender a semaphore of its own, or wait for them all")
			return true
		}
	}
	return false
}
