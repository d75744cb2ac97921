package sim

import (
	"strings"

	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/machine"
)

// printer passes on what kernels print, a whole line at a time.
type printer struct {
	machine.Unmonitored
	job        *backend.Job
	unfinished map[*machine.Thread]string
}

// printers is empty for a program that does not print, which can then use every processor.
func printers(job *backend.Job) []machine.Monitor {
	if len(job.PrintingCores()) == 0 {
		return nil
	}
	return []machine.Monitor{&printer{job: job, unfinished: map[*machine.Thread]string{}}}
}

func (p *printer) Print(t *machine.Thread, text string) {
	lines := strings.Split(p.unfinished[t]+text, "\n")
	for _, line := range lines[:len(lines)-1] {
		p.job.PrintLine(t.Core.Core, t.Kernel.Thread, line)
	}
	p.unfinished[t] = lines[len(lines)-1]
}

func (p *printer) Exit(t *machine.Thread) {
	if p.unfinished[t] != "" {
		p.Print(t, "\n")
	}
}
