package device

import (
	"time"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
)

// Result is what a run gives back.
type Result struct {
	Outputs Arrays
	// Stats and CoreStats are counted by the simulator. Metalium leaves them empty.
	Stats     Stats
	CoreStats map[chip.Core]Stats
	// Writers is set by [TrackWriters]. It has an entry for each page of each output.
	Writers map[string][]Writer
	// Timings are measured by Metalium. The simulator leaves them empty.
	Timings Timings
}

// Writer says what last wrote a page. It is zero if nothing did.
type Writer struct {
	Core   chip.Core
	Thread chip.Thread
	Pos    diag.Pos // of the write
	Packed diag.Pos // of the pack that made the data, if a compute kernel did
}

// Timings are how long each part of a run took, over all its launches.
type Timings struct {
	Open, Write, Compile, Run, Read time.Duration
}

// Stats counts the work of a run.
type Stats struct {
	DRAMBytesRead, DRAMBytesWritten int64
	NoCBytes                        int64 // delivered from one core's L1 to another's
	TileOps                         int64
}
