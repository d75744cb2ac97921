// Package profile says where a program's time goes.
//
// Traffic and tile operations are counted. Every time is an estimate, made from the chips'
// published rates: none is measured on a card. docs/profiler.md describes the model.
package profile

import (
	"context"
	"errors"
	"time"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/internal/run"
)

// Report is the profile of a run.
type Report struct {
	Work
	Cycles   int64 // estimated, without the host's time to start each launch
	Launches []Launch
	Lines    []Line         // busiest first
	Result   *device.Result // nil from Estimate

	program *device.Program
	tracks  [][]*track // by launch
	samples []sample
}

// Work is what some threads did.
type Work struct {
	DRAMBytesRead, DRAMBytesWritten int64
	NoCBytes                        int64 // delivered from one core's L1 to another's
	TileOps                         int64
	Busy, Waiting                   int64 // estimated cycles, summed over the threads
}

// Launch is the profile of one launch.
type Launch struct {
	Work
	Name    string
	Cycles  int64
	Limit   Limit
	Cores   []Core
	Kernels []Kernel // a compute kernel has an entry for each of its three threads
	CBs     []CB     // as declared: the highest peak and the mean over their cores
}

// Core is the work of one core.
type Core struct {
	Work
	chip.Core
	MathCycles int64
	L1Bytes    int
	CBs        []CB
}

// Kernel is the work of one of a kernel's threads, on all its cores.
type Kernel struct {
	Work
	Name   string
	Thread chip.Thread
	Cores  int
}

// CB is the occupancy of a circular buffer, in pages that have been pushed and not popped.
type CB struct {
	Index, Pages       int
	Format             chip.Format
	Peak               int
	Mean               float64
	Producer, Consumer []string // names of kernels
}

// Line is the work of one line of the program's source.
type Line struct {
	Work
	diag.Place
}

// Run runs a program on the simulator, and profiles it.
func Run(ctx context.Context, program *device.Program, inputs device.Arrays, options ...device.Option) (*Report, error) {
	if program.Code() == nil {
		return nil, errNoProgram
	}
	r := &recorder{plan: program.Code().Plan}
	record := func(s *run.Settings) { s.Monitors = append(s.Monitors, r) }
	result, err := sim.Run(ctx, program, inputs, append([]device.Option{record}, options...)...)
	if err != nil {
		return nil, err
	}
	return newReport(ctx, program, r.launches, result)
}

// Estimate is Run without data, and so without arithmetic. It refuses a program whose course depends on its data.
func Estimate(ctx context.Context, program *device.Program) (*Report, error) {
	if program.Code() == nil {
		return nil, errNoProgram
	}
	if len(program.Unproved()) > 0 {
		return nil, errors.Join(errors.New("what this program does depends on its data, so profile it with profile.Run"), program.Unproved())
	}
	r := &recorder{plan: program.Code().Plan}
	if _, err := program.Code().Run(ctx, machine.Config{Monitors: []machine.Monitor{r}}); err != nil {
		return nil, err
	}
	return newReport(ctx, program, r.launches, nil)
}

var errNoProgram = errors.New("a profile needs a program that Build returned")

// Time is the estimated cycles at the chip's usual clock.
func (r *Report) Time() time.Duration {
	return time.Duration(float64(r.Cycles) / ratesOf(r.program.Chip()).gigahertz)
}

func (w *Work) add(other Work, times int64) {
	w.DRAMBytesRead += times * other.DRAMBytesRead
	w.DRAMBytesWritten += times * other.DRAMBytesWritten
	w.NoCBytes += times * other.NoCBytes
	w.TileOps += times * other.TileOps
	w.Busy += times * other.Busy
	w.Waiting += times * other.Waiting
}
