package machine

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/tile"
)

// Config says how to run a program.
type Config struct {
	// Buffers are the pages of each buffer, which the run changes in place. With none, it runs without tile data.
	Buffers [][]byte
	// Monitors hear of everything, in order and from one goroutine.
	Monitors []Monitor
	// MaxPasses, if set, is how many loop passes a launch may make in all.
	MaxPasses int64
	// Hostile has Seed choose one of the schedules that the chip allows, and the worse the better.
	Hostile bool
	Seed    uint64
	// Poison fills L1 with PoisonByte before each launch.
	Poison bool
	// Progress, if set, is told now and then of the loop passes so far, on the goroutine that called Run.
	Progress func(passes int64)
	// Ended, if set, follows each launch that has ended without a fault.
	Ended func(*Launch)
}

// FreshCopy is the buffers that a run starts with, for another run to start with too.
func FreshCopy(plan *launch.Plan, buffers [][]byte) [][]byte {
	copied := make([][]byte, len(buffers))
	for i, pages := range buffers {
		switch plan.Buffers[i].Role {
		case launch.Input:
			copied[i] = slices.Clone(pages)
		case launch.Constant:
			copied[i] = pages
		}
	}
	return copied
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
	Passes int64 // of loops, which is the same on every schedule
}

type machine struct {
	Config
	plan    *launch.Plan
	facts   chip.Facts
	grid    chip.Rect
	monitor Monitor
	arena   *arena
	engines []*tile.Engine // one for each goroutine

	launch      *Launch
	cores       []*Core // nil where the launch has nothing
	awake       []*Core
	passes      atomic.Int64
	whilePasses int64 // in this launch
	busy        bool  // the last round was worth sharing out
}

// Run runs each launch in turn. The result does not depend on how many processors the host has.
// The error is the context's, or a diag.List.
func (p *Program) Run(ctx context.Context, config Config) (Totals, error) {
	m := &machine{Config: config, plan: p.Plan, facts: p.Plan.Chip.Facts(), grid: p.Plan.Chip.Grid(), monitor: join(config.Monitors)}
	m.arena = arenas.Get().(*arena)
	defer arenas.Put(m.arena)
	defer m.arena.reset()
	workers := 1
	if len(m.Monitors) == 0 && !m.Hostile {
		workers = runtime.GOMAXPROCS(0)
	}
	for range workers {
		engine := engines.Get().(*tile.Engine)
		defer engines.Put(engine)
		m.engines = append(m.engines, engine)
	}
	totals := Totals{ByCore: map[chip.Core]Stats{}}
	for _, l := range p.Launches {
		if err := m.runLaunch(ctx, l); err != nil {
			return Totals{}, err
		}
		if m.Ended != nil {
			m.Ended(l)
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
	totals.Passes = m.passes.Load()
	return totals, nil
}

func (m *machine) runLaunch(ctx context.Context, l *Launch) error {
	threads := m.start(l)
	m.whilePasses, m.busy = 0, m.isLarge()
	m.monitor.Launch(l, threads)
	schedule := m.round
	if m.Hostile {
		schedule = newAdversary(m, threads).round
	}
	for before := m.passes.Load(); schedule(ctx); {
		if err := ctx.Err(); err != nil {
			return err
		}
		if fault := m.overBudget(threads, m.passes.Load()-before); fault != nil {
			return diag.List{fault}
		}
	}
	m.monitor.Rest(l)
	return m.outcome(threads).Err()
}

// isLarge reports whether there is so much data that even the first round is worth sharing out.
func (m *machine) isLarge() bool {
	return slices.ContainsFunc(m.Buffers, func(pages []byte) bool { return len(pages) >= 64<<10 })
}

// round has each core that is awake take a turn, and then lands the transfers between cores, in a fixed order.
// It returns false if the launch had come to rest.
func (m *machine) round(ctx context.Context) bool {
	m.awake = m.awake[:0]
	for _, core := range m.cores {
		if core != nil && core.awake {
			m.awake = append(m.awake, core)
		}
	}
	if len(m.awake) == 0 {
		return false
	}
	m.takeTurns(ctx, m.awake)
	for _, core := range m.awake {
		m.whilePasses, core.whilePasses = m.whilePasses+core.whilePasses, 0
		for _, t := range core.Threads {
			core.awake = t.land(func(*Transfer) bool { return true }) || core.awake
		}
	}
	return true
}

// worthSharing is how long a round must be for other goroutines to save more than it costs to wake them.
const worthSharing = 100 * time.Microsecond

func (m *machine) takeTurns(ctx context.Context, cores []*Core) {
	var next atomic.Int64
	takeNext := func(engine *tile.Engine) bool {
		i := next.Add(1) - 1
		if i >= int64(len(cores)) || ctx.Err() != nil {
			return false
		}
		cores[i].takeTurn(engine)
		m.passes.Add(int64(turnFuel - cores[i].fuel))
		return true
	}
	var helpers sync.WaitGroup
	idle, start := m.engines[1:min(len(m.engines), len(cores))], time.Now()
	for more := true; more; m.tellProgress() {
		if len(idle) > 0 && (m.busy || time.Since(start) > worthSharing) {
			for _, engine := range idle {
				helpers.Go(func() {
					for more := true; more; {
						more = takeNext(engine)
					}
				})
			}
			idle = nil
		}
		more = takeNext(m.engines[0])
	}
	helpers.Wait()
	m.busy = len(m.engines) > 1 && time.Since(start) > worthSharing
}

func (m *machine) tellProgress() {
	if m.Progress != nil {
		m.Progress(m.passes.Load())
	}
}
