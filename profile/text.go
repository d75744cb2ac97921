package profile

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"time"
)

const linesShown = 8

// String gives the estimate, what limits each launch, and the busiest lines.
func (r *Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s on %v: an estimated %d cycles (%v)\n", r.program.Name(), r.program.Chip(), r.Cycles, r.roundedTime())
	fmt.Fprintf(&text, "DRAM: %s read, %s written. Between cores: %s. Tile operations: %d.\n", size(r.DRAMBytesRead), size(r.DRAMBytesWritten), size(r.NoCBytes), r.TileOps)
	for _, l := range r.Launches {
		fmt.Fprintf(&text, "Launch %s (%d cycles) is limited by %s: %s.\n", l.Name, l.Cycles, l.Limit.Resource, l.Limit.Why)
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nline\tbusy\twaiting\tDRAM\tNoC\ttile ops")
	for _, line := range r.Lines[:min(len(r.Lines), linesShown)] {
		fmt.Fprintf(table, "%s\t%d\t%d\t%s\t%s\t%d\n", short(line.Place), line.Busy, line.Waiting, size(line.DRAMBytesRead+line.DRAMBytesWritten), size(line.NoCBytes), line.TileOps)
	}
	_ = table.Flush() // a strings.Builder does not fail
	return text.String()
}

// roundedTime has three digits, which is already more than an estimate knows.
func (r *Report) roundedTime() string {
	return r.Time().Round(time.Duration(math.Pow10(len(fmt.Sprint(r.Time().Nanoseconds())) - 3))).String()
}
