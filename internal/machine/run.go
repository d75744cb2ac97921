package machine

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/tile"
)

// Config says how to run a program.
type Config struct {
	// Buffers are the pages of each buffer, which the run changes in place. With none, it runs without tile data.
	Buffers [][]byte
	// Monitor, if set, hears of everything, from one goroutine.
	Monitor Monitor
	// MaxPasses, if set, is how many loop passes a launch may make in all.
	MaxPasses int64
}

// Stats counts what a core, or all cores, did.
type Stats struct {
	DRAMBytesRead, DRAMBytesWritten int64
	NoCBytes                        int64 // delivered from one core's L1 to another's
	TileOps                         int64
}

func (s *Stats) add(other Stats) {
	s.DRAMBytesRead += other.DRAMBytesRead
	s.DRAMBytesWritten += other.DRAMBytesWritten
	s.NoCBytes += other.NoCBytes
	s.TileOps += other.TileOps
}

// Totals are the Stats of a run.
type Totals struct {
	Stats
	ByCore map[chip.Core]Stats
}

type machine struct {
	Config
	plan    *launch.Plan
	facts   chip.Facts
	grid    chip.Rect
	monitor Monitor
	engines []*tile.Engine // one for each goroutine

	launch *Launch
	cores  []*Core // nil where the launch has nothing
}

// Run runs each launch in turn. The result does not depend on how many processors the host has.
// The error is the context's, or a diag.List.
func (p *Program) Run(ctx context.Context, config Config) (Totals, error) {
	m := &machine{Config: config, plan: p.Plan, facts: p.Plan.Chip.Facts(), grid: p.Plan.Chip.Grid(), monitor: config.Monitor}
	workers := 1
	if m.monitor == nil {
		m.monitor, workers = Unmonitored{}, runtime.GOMAXPROCS(0)
	}
	for range workers {
		m.engines = append(m.engines, &tile.Engine{})
	}
	totals := Totals{ByCore: map[chip.Core]Stats{}}
	for _, l := range p.Launches {
		if err := m.runLaunch(ctx, l); err != nil {
			return Totals{}, err
		}
		for _, core := range m.cores {
			if core != nil {
				stats := totals.ByCore[core.Core]
				stats.add(core.stats)
				totals.add(core.stats)
				totals.ByCore[core.Core] = stats
			}
		}
	}
	return totals, nil
}

// runLaunch goes in rounds. First each core that is awake takes a turn; then transfers between cores land, in a fixed order.
func (m *machine) runLaunch(ctx context.Context, l *Launch) error {
	threads := m.start(l)
	m.monitor.Launch(l, threads)
	var awake []*Core
	for passes := int64(0); ; {
		awake = awake[:0]
		for _, core := range m.cores {
			if core != nil && core.awake {
				awake = append(awake, core)
			}
		}
		if len(awake) == 0 {
			return m.outcome(threads).Err()
		}
		m.takeTurns(ctx, awake)
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, core := range awake {
			for _, t := range core.Threads {
				core.awake = t.land(func(*Transfer) bool { return true }) || core.awake
			}
			passes += int64(turnFuel - core.fuel)
		}
		if m.MaxPasses > 0 && passes > m.MaxPasses {
			return diag.List{overBudget(awake, m.MaxPasses)}
		}
	}
}

func (m *machine) takeTurns(ctx context.Context, cores []*Core) {
	var next atomic.Int64
	work := func(engine *tile.Engine) {
		for i := next.Add(1) - 1; i < int64(len(cores)) && ctx.Err() == nil; i = next.Add(1) - 1 {
			cores[i].takeTurn(engine)
		}
	}
	var helpers sync.WaitGroup
	for _, engine := range m.engines[1:min(len(m.engines), len(cores))] {
		helpers.Go(func() { work(engine) })
	}
	work(m.engines[0])
	helpers.Wait()
}
