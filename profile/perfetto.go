package profile

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

// maxTraceEvents keeps a timeline small enough for a browser to open.
const maxTraceEvents = 1 << 20

// traceEvent is an entry of Chrome's trace format, which Perfetto reads. Times are in microseconds.
type traceEvent struct {
	Phase    string    `json:"ph"`
	Name     string    `json:"name"`
	Category string    `json:"cat,omitempty"`
	Process  int       `json:"pid"`
	Thread   int       `json:"tid"`
	Time     float64   `json:"ts"`
	Duration float64   `json:"dur,omitempty"`
	Args     traceArgs `json:"args"`
}

type traceArgs struct {
	Name  string `json:"name,omitempty"`
	Line  string `json:"line,omitempty"`
	Pages *int   `json:"pages,omitempty"`
}

// WritePerfetto writes the estimated timeline as JSON for ui.perfetto.dev. It has a track for each thread,
// where each wait says what it was for, and one for each CB's occupancy. After a million events it ends, with a marker.
func (r *Report) WritePerfetto(w io.Writer) error {
	ctx, cut := context.WithCancel(context.Background())
	defer cut()
	out := bufio.NewWriter(w)
	t := timeline{out: out, encoder: json.NewEncoder(out), chip: r.program.Chip(), lines: map[*ir.Op]string{}}
	fmt.Fprint(out, `{"displayTimeUnit":"ns","traceEvents":[`)
	t.write(traceEvent{Phase: "M", Name: "process_name", Args: traceArgs{Name: "launches (all times are estimates)"}})
	for i, l := range r.Launches {
		t.write(traceEvent{Phase: "X", Name: l.Name, Time: t.micros(t.offset), Duration: t.micros(float64(l.Cycles))})
		replay := newReplay(t.chip, r.tracks[i])
		for _, thread := range replay.threads {
			t.name(thread)
		}
		replay.observe = func(thread *thread, e *event, ready, start float64) {
			if t.observe(thread, e, ready, start); t.events > maxTraceEvents {
				cut()
			}
		}
		if replay.run(ctx) != nil { // it has ended once already, so it was cut
			t.write(traceEvent{Phase: "i", Name: "the timeline is cut here", Time: t.micros(t.offset + replay.now)})
			break
		}
		t.offset += float64(l.Cycles)
	}
	fmt.Fprintln(out, "]}")
	return errors.Join(t.err, out.Flush())
}

type timeline struct {
	out     *bufio.Writer
	encoder *json.Encoder
	err     error
	events  int
	chip    chip.Chip
	offset  float64 // the cycles before the current launch
	lines   map[*ir.Op]string
}

func (t *timeline) write(e traceEvent) {
	if t.events++; t.err != nil {
		return
	}
	if t.events > 1 {
		fmt.Fprint(t.out, ",")
	}
	t.err = t.encoder.Encode(e)
}

func (t *timeline) micros(cycles float64) float64 { return cycles / ratesOf(t.chip).gigahertz / 1000 }

// on starts an event of a thread. Each core is a process, and thread ids are unique across them.
func (t *timeline) on(thread *thread, phase, name string) traceEvent {
	process := 1 + thread.core.Y*t.chip.Grid().Width() + thread.core.X
	return traceEvent{Phase: phase, Name: name, Process: process, Thread: process*1000 + int(thread.thread)}
}

func (t *timeline) name(thread *thread) {
	core, track := t.on(thread, "M", "process_name"), t.on(thread, "M", "thread_name")
	core.Args.Name, track.Args.Name = fmt.Sprint("core ", thread.core), thread.thread.String()
	t.write(core)
	t.write(track)
}

func (t *timeline) observe(thread *thread, e *event, ready, start float64) {
	if t.lines[e.op] == "" {
		t.lines[e.op] = short(e.op.Pos.Place())
	}
	span := func(category, name string, from, cycles float64) {
		s := t.on(thread, "X", name)
		s.Category, s.Time, s.Duration, s.Args.Line = category, t.micros(t.offset+from), t.micros(cycles), t.lines[e.op]
		t.write(s)
	}
	if start > ready {
		span("wait", "wait for "+e.awaited(), ready, start-ready)
	}
	switch e.kind {
	case unpack, matrixMath, plainWork, issue:
		span("work", e.op.Def.Mnemonic(), start, e.cycles)
	case onCB:
		if e.cbAction == machine.Push || e.cbAction == machine.Pop {
			counter := t.on(thread, "C", fmt.Sprint("CB ", e.cb.Index))
			counter.Time, counter.Args.Pages = t.micros(t.offset+start+e.cycles), &thread.at.rings[e.cb.Index].pages
			t.write(counter)
		}
	}
}
