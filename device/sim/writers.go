package sim

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/machine"
)

// writerTracker notes what last wrote each page of the outputs, and follows packed tiles through their copies.
type writerTracker struct {
	machine.Unmonitored
	writers map[string][]device.Writer
	packed  map[page]diag.Pos
}

// page is a page of a buffer or a CB, or all of some scratch memory.
type page struct {
	region *machine.Region
	core   *machine.Core
	index  int
}

func pageOf(s machine.Span) page {
	switch r := s.Region; {
	case r != nil && r.Buffer != nil:
		return page{r, nil, s.Offset / r.Buffer.PageSize()}
	case r != nil && r.CB != nil:
		return page{r, s.Core, s.Offset / r.CB.PageSize}
	}
	return page{s.Region, s.Core, 0}
}

func trackWriters(plan *launch.Plan, result *device.Result) *writerTracker {
	result.Writers = map[string][]device.Writer{}
	for i := range plan.Buffers {
		if buffer := &plan.Buffers[i]; buffer.Role == launch.Output {
			result.Writers[buffer.Name] = make([]device.Writer, buffer.Pages())
		}
	}
	return &writerTracker{writers: result.Writers, packed: map[page]diag.Pos{}}
}

func (w *writerTracker) Access(t *machine.Thread, span machine.Span, write bool) {
	if write && t.Kind == chip.Pack {
		w.note(span, device.Writer{Core: t.Core.Core, Thread: t.Kind, Pos: t.Op().Pos, Packed: t.Op().Pos})
	}
}

func (w *writerTracker) Issue(tr *machine.Transfer) {
	writer := device.Writer{Core: tr.Thread.Core.Core, Thread: tr.Thread.Kind, Pos: tr.Op.Pos, Packed: w.packed[pageOf(tr.From)]}
	for target := range tr.Targets() {
		w.note(target, writer)
	}
}

func (w *writerTracker) note(span machine.Span, writer device.Writer) {
	w.packed[pageOf(span)] = writer.Packed
	if stored := span.Storage(); stored.Region.Buffer != nil && stored.Region.Buffer.Role == launch.Output {
		for page := range stored.Pages() {
			w.writers[stored.Region.Buffer.Name][page] = writer
		}
	}
}
