package checker

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/internal/tile"
)

func (c *Checker) reportUnwritten(t *thread, span machine.Span) {
	fix := "write it first; noc.Zero fills L1 with zeros"
	if cb := span.Region.CB; cb != nil {
		fix += fmt.Sprintf(". If those bytes reach only padding, say so with cores.Partial(%d)", cb.Index)
	}
	c.fault(t, diag.UnwrittenRead, "this reads %v, not all of which has been written", span).
		WithNote(span.Region.Pos, "declared here").WithFix("%s", fix)
}

// settleBuffers keeps of a launch only what it wrote. If it was not followed to its end, that may be anything it was given.
func (c *Checker) settleBuffers(unproved bool) {
	for _, t := range c.threads {
		if unproved && !t.Exited() {
			for _, region := range c.launch.BuffersOf(t.Kernel) {
				c.shadowOf(machine.Span{Region: region}).abandoned = true
			}
		}
	}
	for _, s := range c.buffers {
		switch {
		case s == nil:
		case s.abandoned:
			s.forget(perhapsWritten)
		case s.written && s.isComplete():
			s.chunks = nil
			s.forget(written)
		case s.visited || s.written || s.skipped:
			s.forget(unwritten)
		}
	}
}

func (s *shadow) isComplete() bool {
	for page := range s.region.Buffer.Pages() {
		if span := s.region.Page(page); s.least(span.Offset, span.Size) != written {
			return false
		}
	}
	return true
}

// checkOutputs checks, after the last launch, that each element of each output has been written.
func (c *Checker) checkOutputs(last bool) {
	for _, region := range c.launch.Regions[1:len(c.buffers)] {
		if !last || region.Buffer.Role != launch.Output {
			continue
		}
		s := c.shadowOf(machine.Span{Region: region})
		var missing []int
		least := written
		for page := 0; s.initially != written && page < region.Buffer.Pages(); page++ {
			content := s.leastOfElements(page)
			if least = min(least, content); content == unwritten {
				missing = append(missing, page)
			}
		}
		switch least {
		case unwritten:
			c.found.Addf(diag.UnwrittenOutput, region.Pos, "%d of the %s of %s %s not written, or only in part: %s", len(missing),
				diag.Count(region.Buffer.Pages(), "page"), region.Name, lo.Ternary(len(missing) == 1, "is", "are"), ranges(missing)).
				WithFix("check how the pages are dealt out among the cores")
		case perhapsWritten:
			c.watch = true
			c.found.Addf(diag.UnprovedBounds, region.Pos, "whether all of %s is written depends on data", region.Name).Severity = diag.Warning
		}
	}
}

// leastOfElements is the least content of a page of a buffer, its padding aside.
func (s *shadow) leastOfElements(page int) content {
	buffer, span := s.region.Buffer, s.region.Page(page)
	_, rows, cols := buffer.Matrices()
	size := buffer.Format.ElementBytes()
	if buffer.RowMajor {
		return s.least(span.Offset, cols*size)
	}
	least := s.least(span.Offset, span.Size)
	if least == written || buffer.Format.IsBlock() {
		return least
	}
	down, across := chip.TilesFor(rows), chip.TilesFor(cols)
	rows, cols = min(rows-page/across%down*chip.TileSide, chip.TileSide), min(cols-page%across*chip.TileSide, chip.TileSide)
	least = written
	for row := 0; row < rows && least != unwritten; row++ {
		for col := 0; col < cols; col += chip.FaceSide {
			least = min(least, s.least(span.Offset+tile.Index(row, col)*size, min(cols-col, chip.FaceSide)*size))
		}
	}
	return least
}

// ranges writes rising numbers as "0-3, 7", up to a limit.
func ranges(numbers []int) string {
	const limit = 8
	var parts []string
	for len(numbers) > 0 && len(parts) < limit {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[0]+n {
			n++
		}
		part := fmt.Sprint(numbers[0])
		if n > 1 {
			part += fmt.Sprint("-", numbers[n-1])
		}
		parts, numbers = append(parts, part), numbers[n:]
	}
	if len(numbers) > 0 {
		parts = append(parts, "...")
	}
	return strings.Join(parts, ", ")
}
