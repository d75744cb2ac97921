package profile

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/machine"
)

// network is what all cores share: the banks, and the NoCs' routes to them.
type network struct {
	rates            rates
	banks            []channel
	toDRAM, fromDRAM [chip.NoCs]channel
}

func newNetwork(c chip.Chip) network {
	return network{rates: ratesOf(c), banks: make([]channel, c.Facts().DRAMBanks)}
}

// channel carries one transfer at a time, in the order that they were issued.
type channel struct{ free, busy, queued, transfers float64 }

func (c *channel) carry(now float64, bytes int, rate float64) (done float64) {
	cycles := float64(bytes) / rate
	c.queued, c.transfers = c.queued+max(c.free-now, 0), c.transfers+1
	c.free, c.busy = max(c.free, now)+cycles, c.busy+cycles
	return c.free
}

// flight stands for all of a thread's transfers that the same barriers wait for.
type flight struct {
	kind        machine.Barrier
	left, acked float64
}

type semaphore struct {
	value   uint32
	used    bool
	unknown bool // plain memory was copied over it
}

func (c *core) semaphore(declared *launch.Semaphore) *semaphore {
	s := &c.semaphores[declared.ID]
	if !s.used {
		*s = semaphore{value: uint32(declared.Initial), used: true}
	}
	return s
}

// send takes a transfer through each channel on its way. The slowest decides when it arrives.
func (r *replay) send(t *thread, e *event) {
	var left float64
	noc := e.barrier.NoC
	switch {
	case e.from.bank != 0:
		left = max(r.banks[e.from.bank-1].carry(r.now, e.bytes, r.rates.bank), r.fromDRAM[noc].carry(r.now, e.bytes, r.rates.fromDRAM[noc]))
	case e.from.inL1:
		left = r.core(e.from.core).out[noc].carry(r.now, e.bytes, r.rates.link)
	default:
		left = t.at.out[noc].carry(r.now, e.bytes, r.rates.link)
	}
	landing, ack := r.rates.latency(e.barrier.Kind, e.from.bank+e.to.bank != 0)
	last := left
	e.targets(t.core, func(to endpoint) {
		if to.bank != 0 {
			last = max(last, r.banks[to.bank-1].carry(r.now, e.bytes, r.rates.bank), r.toDRAM[noc].carry(r.now, e.bytes, r.rates.toDRAM[noc]))
			return
		}
		arrival := max(left, r.core(to.core).in[noc].carry(r.now, e.bytes, r.rates.link))
		if last = max(last, arrival); to.semaphore != nil {
			r.signal(e, to, arrival+landing)
		}
	})
	i := slices.IndexFunc(t.inFlight, func(f flight) bool { return f.kind == e.barrier })
	if i < 0 {
		i, t.inFlight = len(t.inFlight), append(t.inFlight, flight{kind: e.barrier})
	}
	f := &t.inFlight[i]
	f.left, f.acked = max(f.left, left), max(f.acked, last+landing+ack)
}

func (r *replay) signal(e *event, to endpoint, time float64) {
	sent := semaphore{value: e.value, used: true, unknown: e.from != endpoint{}}
	if e.from.semaphore != nil {
		sent = *r.core(e.from.core).semaphore(e.from.semaphore)
	}
	r.schedule(&entry{act: func() {
		target := r.core(to.core)
		if s := target.semaphore(to.semaphore); e.barrier.Kind == machine.Atomic {
			s.value += e.value
		} else {
			*s = sent
		}
		r.wake(target)
	}}, time)
}

// await is when the transfers that a barrier covers are done.
func (t *thread) await(b machine.Barrier) (time float64) {
	for _, f := range t.inFlight {
		switch {
		case !b.Covers(&machine.Transfer{Kind: f.kind.Kind, NoC: f.kind.NoC, Posted: f.kind.Posted, ID: f.kind.ID}):
		case b.Flush:
			time = max(time, f.left)
		default:
			time = max(time, f.acked)
		}
	}
	return time
}
