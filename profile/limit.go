package profile

import (
	"fmt"
	"path/filepath"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
)

// Resource is a part of the chip that can limit a launch.
type Resource string

// The resources. Latency is the limit when none of the others is kept busy.
const (
	DRAM     Resource = "DRAM"
	NoC      Resource = "the NoC"
	Mover    Resource = "a data-movement thread"
	Unpacker Resource = "the unpacker"
	Math     Resource = "math"
	Packer   Resource = "the packer"
	Latency  Resource = "latency"
)

// Limit says what holds a launch back.
type Limit struct {
	Resource Resource
	Why      string
	// Busy is the share of the launch's time that each resource works, at its busiest bank, link or core.
	Busy map[Resource]float64
}

var resources = []Resource{DRAM, NoC, Mover, Unpacker, Math, Packer}

// saturated is how busy a resource must be to count as the limit.
const saturated = 0.6

func limitOf(l *Launch, r *replay, samples []sample) Limit {
	busy := busiest(r)
	top := lo.MaxBy(resources, func(a, b Resource) bool { return busy[a] > busy[b] })
	limit := Limit{Resource: top, Busy: busy, Why: fmt.Sprintf("%s is busy %s of the time", top, percent(busy[top]))}
	queue := lo.SumBy(r.banks, func(c channel) float64 { return c.queued }) / max(lo.SumBy(r.banks, func(c channel) float64 { return c.transfers }), 1)
	switch {
	case busy[top] < saturated && top == DRAM && queue > 2*r.rates.crossing:
		limit.Why += fmt.Sprintf(", but in bursts: a transfer queues for its bank for %.0f cycles on average", queue)
	case busy[top] < saturated:
		limit.Resource, limit.Why = Latency, "nothing is busy for more than "+percent(busy[top])+" of the time"
		// A wait for a CB or for DST only passes on another thread's delay.
		causes := lo.Filter(samples, func(s sample, _ int) bool { return s.example.kind == barrier || s.example.kind == awaitSemaphore })
		if longest := lo.MaxBy(causes, func(a, b sample) bool { return a.Waiting > b.Waiting }); longest.Waiting > 0 {
			limit.Why += fmt.Sprintf("; the %v waits longest, for %s, at %s", longest.thread, longest.example.awaited(), short(longest.op.Pos.Place()))
		}
	case top == DRAM:
		limit.Why += ", moving " + size(l.DRAMBytesRead+l.DRAMBytesWritten)
	case top == NoC:
		limit.Why = "one core's link is busy " + percent(busy[top]) + " of the time"
	}
	if working := lo.CountBy(l.Cores, func(c Core) bool { return c.Busy > callCycles*chip.NoCs }); limit.Resource != DRAM && 2*working <= r.grid {
		limit.Why += fmt.Sprintf("; only %d of %d cores work", working, r.grid)
	}
	return limit
}

func busiest(r *replay) map[Resource]float64 {
	busy := map[Resource]float64{}
	note := func(resource Resource, channels ...channel) {
		for _, c := range channels {
			busy[resource] = max(busy[resource], c.busy/max(r.now, 1))
		}
	}
	note(DRAM, r.banks...)
	note(DRAM, r.toDRAM[:]...)
	note(DRAM, r.fromDRAM[:]...)
	for _, c := range r.cores {
		note(NoC, c.in[:]...)
		note(NoC, c.out[:]...)
	}
	for _, t := range r.threads {
		var thread channel
		for i, tally := range t.tallies {
			thread.busy += t.events[i].cycles * float64(tally.times)
		}
		note(lo.ValueOr(map[chip.Thread]Resource{chip.Unpack: Unpacker, chip.Math: Math, chip.Pack: Packer}, t.thread, Mover), thread)
	}
	return busy
}

// awaited says what a thread waits for before the event.
func (e *event) awaited() string {
	switch {
	case e.kind == onCB && e.cbAction == machine.Reserve:
		return fmt.Sprint("room in CB ", e.cb.Index)
	case e.kind == onCB:
		return fmt.Sprint("pages in CB ", e.cb.Index)
	case e.kind == onDST && e.dstAction == machine.Acquire:
		return "the packer to release DST"
	case e.kind == onDST:
		return "math to commit DST"
	case e.kind == unpack:
		return "math to take its operands"
	case e.kind == matrixMath:
		return "the unpacker"
	case e.kind == barrier:
		return [...]string{machine.Read: "its reads", machine.Write: "its writes", machine.Atomic: "its increments"}[e.barrier.Kind] + lo.Ternary(e.barrier.Flush, " to leave", " to land")
	case e.to.semaphore != nil:
		return fmt.Sprint("semaphore ", e.to.semaphore.ID)
	}
	return "a word in L1"
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func short(place diag.Place) string {
	return fmt.Sprintf("%s:%d", filepath.Base(place.File), place.Line)
}

func size(bytes int64) string {
	n, units := float64(bytes), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for ; n >= 1000 && len(units) > 1; units = units[1:] {
		n /= 1024
	}
	return fmt.Sprintf("%.3g %s", n, units[0])
}
