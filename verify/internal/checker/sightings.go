package checker

import (
	"fmt"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/machine"
)

// sighting lists the waits that have seen a flag, and so know without any barrier that some writes are over:
// the flag's own, and the multicasts that went ahead of it.
type sighting struct {
	waits  []stamp
	next   *sighting // the stream's next flag, which proves as much
	stream *stream   // nil unless it is a multicast
}

func (s *sighting) knownTo(c *clock) bool {
	for ; s != nil; s = s.next {
		if slices.ContainsFunc(s.waits, c.knows) {
			return true
		}
	}
	return false
}

func (s *sighting) add(wait stamp) {
	if s != nil {
		s.waits, s.next = append(s.waits, wait), nil // or else one old access would keep every later flag in memory
	}
}

// sameStream reports whether two transfers are both unicast, or both multicast to the same receivers.
func (s *sighting) sameStream(other *sighting) bool { return s.of() == other.of() }

func (s *sighting) of() *stream {
	if s == nil {
		return nil
	}
	return s.stream
}

// stream is a thread's multicasts on one NoC to one rectangle.
type stream struct {
	noc        int
	receivers  chip.Rect
	loopback   bool
	open, last sightings // of the next flag, and of the one before
	data       *fence    // of the source of the last multicast that was not a flag
}

// sightings are those of a transfer's source, and then of each target. Transfers that no flag vouches for have none.
type sightings []*sighting

func newSightings(targets int, of *stream) sightings {
	all := make(sightings, 1+targets)
	for i := range all {
		all[i] = &sighting{stream: of}
	}
	return all
}

func (s sightings) ofSource() *sighting { return s.ofTarget(-1) }

func (s sightings) ofTarget(i int) *sighting {
	if s == nil {
		return nil
	}
	return s[1+i]
}

func (c *Checker) sightingsFor(t *thread, tr *machine.Transfer, source *fence) sightings {
	isFlag := tr.Kind == machine.Write && tr.To.Region.Semaphore != nil
	switch {
	case !tr.Multicast && isFlag:
		return newSightings(1, nil)
	case !tr.Multicast || tr.Kind != machine.Write:
		return nil
	}
	s := t.streamFor(tr)
	flushed := s.data == nil || s.data.epoch != never
	if isFlag && (c.strict || !flushed && c.plan.Chip.Arch() == chip.Blackhole) {
		return newSightings(tr.Receivers.Count(), s) // it vouches only for itself
	}
	if s.open == nil {
		s.open = newSightings(tr.Receivers.Count(), s)
		for i, earlier := range s.last {
			if earlier.waits == nil {
				earlier.next = s.open[i]
			}
		}
	}
	open := s.open
	if isFlag {
		s.open, s.last = nil, open
	} else {
		s.data = source
	}
	return open
}

func (t *thread) streamFor(tr *machine.Transfer) *stream {
	for _, s := range t.streams {
		if s.noc == tr.NoC && s.receivers == tr.Receivers && s.loopback == tr.Loopback {
			return s
		}
	}
	t.streams = append(t.streams, &stream{noc: tr.NoC, receivers: tr.Receivers, loopback: tr.Loopback})
	return t.streams[len(t.streams)-1]
}

// overtakingFix says how to keep a signal behind a transfer.
func (c *Checker) overtakingFix(transfer *access) string {
	fix := fmt.Sprintf("call %s before the signal", transfer.fence.barrier())
	switch {
	case transfer.fence.source || transfer.fence.counter.Kind != machine.Write:
		return fix
	case transfer.seen.of() != nil && !c.strict && c.plan.Chip.Arch() == chip.Blackhole:
		return fix + "; if that is a SemaphoreMulticast to the same receivers, a Flush will do"
	}
	return fix + ": a Flush proves only that the data has left"
}
