package machine

import (
	"encoding/binary"
	"math"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/tile"
)

// Core is the state of one Tensix core during a launch.
type Core struct {
	chip.Core
	Index   int // on the grid, row by row
	Threads []*Thread

	l1          []localMemory // by region, from the first that is not a buffer
	cbs         [chip.MaxCBs]*CB
	semaphores  [chip.MaxSemaphores]*Region
	dst         dst
	feed        feed
	engine      *tile.Engine // lent by the goroutine that runs the core
	fuel        int          // loop passes left in this turn
	whilePasses int64        // since the scheduler last counted them
	awake       bool
	stats       Stats
}

type localMemory struct {
	present bool
	bytes   []byte
}

// CB is the core's CB with this index, or nil.
func (c *Core) CB(index int) *CB { return c.cbs[index] }

// coreAt is the core at a logical position on the grid. It comes into being when the launch first mentions it.
func (m *machine) coreAt(at chip.Core) *Core {
	index := at.Y*m.grid.Width() + at.X
	if m.cores[index] == nil {
		const mostThreads = 5
		core := m.arena.cores.one()
		core.Core, core.Index, core.Threads = at, index, m.arena.pointers.take(mostThreads)[:0]
		m.cores[index], core.l1 = core, m.arena.memories.take(len(m.launch.Regions)-m.launch.firstLocal)
	}
	return m.cores[index]
}

// start sets up the cores for a launch, and returns its threads.
func (m *machine) start(l *Launch) (threads []*Thread) {
	m.arena.reset()
	m.launch, m.cores = l, make([]*Core, m.grid.Count())
	m.openBuffers(l)
	for i, region := range l.Regions[l.firstLocal:] {
		for _, at := range region.Cores.Cores() {
			core := m.coreAt(at)
			core.l1[i].present = true
			if region.CB != nil {
				cb := m.arena.cbs.one()
				cb.CB, cb.Region, core.cbs[region.CB.Index] = region.CB, region, cb
			}
			if s := region.Semaphore; s != nil {
				core.semaphores[s.ID], core.l1[i].bytes = region, binary.LittleEndian.AppendUint32(nil, uint32(s.Initial))
			}
		}
	}
	if m.Poison {
		m.poisonL1()
	}
	for _, k := range l.kernels {
		half, codes := l.Half(k.Kernel), k.threads
		if m.Buffers == nil {
			codes = k.blind
		}
		for i, at := range k.cores {
			core := m.coreAt(at)
			if k.Thread == chip.Compute {
				core.dst.configure(m.plan.Chip, k.Kernel, half)
			}
			for _, code := range codes {
				t := m.arena.threads.one()
				t.ID, t.Kind, t.Core, t.Kernel = len(threads), code.thread, core, k.Function
				t.machine, t.instrs, t.coreIndex, t.waitsFor = m, code.instrs, i, k.waitsFor
				t.registers = m.arena.registers.take(len(code.registers))
				copy(t.registers, code.registers)
				threads, core.Threads, core.awake = append(threads, t), append(core.Threads, t), true
			}
		}
	}
	return threads
}

// turnFuel bounds a core's turn, and so the time until a cancelled run stops.
const turnFuel = 2048

// takeTurn runs the core's threads until none can move without another core, or its fuel is gone.
// It touches only the core itself and buffers, so cores can take their turns at once.
func (c *Core) takeTurn(engine *tile.Engine) {
	c.engine, c.fuel, engine.Mode = engine, turnFuel, c.dst.mode
	for moved := true; moved && c.fuel > 0; {
		moved = false
		for _, t := range c.Threads {
			moved = t.run(math.MaxInt) || moved
		}
		for _, t := range c.Threads {
			moved = moved || t.land((*Transfer).isLocal) // as late as can be
		}
	}
	c.awake = c.fuel <= 0
}
