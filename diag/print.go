package diag

import (
	"fmt"
	"strings"

	"github.com/tilewright/tilewright/chip"
)

const maxPrinted = 20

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
	fmt.Fprintf(&text, "%v: %s [%s]", d.Severity, d.Message, d.Rule)
	if len(d.Cores) > 0 {
		fmt.Fprintf(&text, "\n  in the %v thread of %v", d.Thread, chip.Gather(d.Cores))
	}
	for _, note := range d.Related {
		fmt.Fprintf(&text, "\n  %v: %s", note.Pos, note.Message)
	}
	if d.Fix != "" {
		fmt.Fprintf(&text, "\n  fix: %s", d.Fix)
	}
	return text.String()
}
