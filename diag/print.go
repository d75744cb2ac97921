package diag

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

// Past these, a printed list only says how many more there are.
const (
	maxPrinted = 20
	maxNotes   = 12
)

func (l List) Error() string {
	var texts []string
	for _, d := range l[:min(len(l), maxPrinted)] {
		texts = append(texts, d.Error())
	}
	if len(l) > maxPrinted {
		texts = append(texts, fmt.Sprintf("and %d more", len(l)-maxPrinted))
	}
	return strings.Join(texts, "\n")
}

func (d *Diagnostic) Error() string {
	var text strings.Builder
	if d.Pos.Known() {
		fmt.Fprintf(&text, "%v: ", d.Pos)
	}
	headline, table, hasTable := strings.Cut(d.Message, "\n")
	if fmt.Fprintf(&text, "%v: %s [%s]", d.Severity, strings.TrimSuffix(headline, ":"), d.Rule); hasTable {
		text.WriteString("\n" + table)
	}
	if place := d.Pos.Place(); place.Line > 0 {
		if line := sourceLine(place); line != "" {
			fmt.Fprintf(&text, "\n  %d | %s", place.Line, line)
		}
	}
	if len(d.Cores) > 0 {
		fmt.Fprintf(&text, "\n  in the %v thread of %s", d.Thread, NameCores(d.Cores))
	}
	drawCycle(&text, d.Cycle)
	for _, note := range d.Related {
		fmt.Fprintf(&text, "\n  %v: %s", note.Pos, note.Message)
	}
	if d.Fix != "" {
		fmt.Fprintf(&text, "\n  fix: %s", d.Fix)
	}
	return text.String()
}

func drawCycle(text *strings.Builder, cycle []Note) {
	for i, note := range cycle[:min(len(cycle), maxNotes)] {
		fmt.Fprintf(text, "\n  %s %v: %s", lo.Ternary(i == 0, "+->", "|  "), note.Pos, note.Message)
	}
	if len(cycle) > maxNotes {
		fmt.Fprintf(text, "\n  |   and %d more", len(cycle)-maxNotes)
	}
	if len(cycle) > 0 {
		text.WriteString("\n  +-- each waits for the next")
	}
}

// sourceLine is a line of a Go or MLIR file, if that is on disk. A saved program may name any file, so no other kind is read.
func sourceLine(place Place) string {
	const longest = 160
	info, err := os.Stat(place.File)
	if err != nil || !info.Mode().IsRegular() || !strings.HasSuffix(place.File, ".go") && !strings.HasSuffix(place.File, ".mlir") {
		return ""
	}
	source, _ := os.ReadFile(place.File) // without it, the message does as well
	n := 0
	for line := range bytes.Lines(source) {
		if n++; n == place.Line {
			return lo.Ellipsis(strings.TrimSpace(string(line)), longest)
		}
	}
	return ""
}

// NameCores writes some cores, given row by row, as "core (0,0)" or "cores (0,0)-(7,3), (0,4)".
func NameCores(cores []chip.Core) string {
	rects := lo.Map(chip.Gather(cores), func(r chip.Rect, _ int) string { return r.String() })
	if len(rects) > maxNotes {
		rects = append(rects[:maxNotes], "...")
	}
	return lo.Ternary(len(cores) == 1, "core ", "cores ") + strings.Join(rects, ", ")
}

// Count writes a number with its noun, as "1 page" or "2 pages".
func Count(n int, noun string) string { return fmt.Sprint(n, " ", noun, lo.Ternary(n == 1, "", "s")) }
