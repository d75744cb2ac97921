package verify_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// These tests put the proof itself to the test. They grow programs at random, with no idea of what is sound,
// keeping each change that still builds. What is left sits at the very edge of what the proof accepts.

const (
	walkCores, walkCells, walkSemaphores = 3, 6, 2
	cellBytes                            = 64
)

// move is one call of a reader or a writer.
type move struct {
	kind                     moveKind
	core, cell, other, value int
}

type moveKind int

const (
	stamp moveKind = iota // stores a number of its own
	copyCell
	write
	read
	multicast
	flush
	writeBarrier
	readBarrier
	atomicBarrier
	increment
	set
	setRemote
	multicastFlag
	wait
	waitMin
	produce
	consume
	moveKinds
)

// walk is the moves of each core's reader and writer.
type walk [2 * walkCores][]move

func (w walk) describe(p *dsl.Program, _ bool) {
	out, grid := p.Output("out", dsl.Int32, walkCores, walkCells*cellBytes/4).RowMajor(), dsl.Grid(walkCores, 1)
	cells := p.Intermediate("cells", dsl.Int32, walkCores, walkCells*cellBytes/4).RowMajor().Sharded(grid, 1, walkCells*cellBytes/4)
	p.On(grid).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.Zero(kernel.Shard(cells), walkCells*cellBytes).ReadBarrier()
	})

	p.NextLaunch("walk")
	all := p.On(grid)
	all.RowCB(0, dsl.Int32, 2, cellBytes)
	all.Resident(0)
	semaphores := lo.Times(walkSemaphores, func(int) dsl.Semaphore { return all.NewSemaphore(0) })
	for thread, moves := range w {
		core := p.On(dsl.Core(thread/2, 0))
		lo.Ternary(thread%2 == 0, core.Reader, core.Writer)(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			for i, m := range moves {
				m.make(kernel, noc, kernel.Shard(cells), semaphores[m.cell%walkSemaphores], 1000*thread+i+1)
			}
			noc.Barrier()
		})
	}

	p.NextLaunch("show")
	p.On(grid).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.WritePage(out, kernel.CoreX(), kernel.Shard(cells)).WriteBarrier()
	})
}

func (m move) make(kernel *dsl.Kernel, noc *dsl.NoC, cells dsl.Addr, semaphore dsl.Semaphore, number int) {
	cell, other, grid := cells.Add(m.cell*cellBytes), cells.Add(m.other*cellBytes), dsl.Grid(walkCores, 1)
	switch m.kind {
	case stamp:
		cell.Store32(number)
	case copyCell:
		other.Store32(cell.Load32().Mul(31).Add(number))
	case write:
		noc.Write(cell, noc.Addr(m.core, 0, other), cellBytes)
	case read:
		noc.Read(noc.Addr(m.core, 0, other), cell, cellBytes)
	case multicast:
		noc.Multicast(cell, grid, other, cellBytes)
	case flush:
		noc.Flush()
	case writeBarrier:
		noc.WriteBarrier()
	case readBarrier:
		noc.ReadBarrier()
	case atomicBarrier:
		noc.AtomicBarrier()
	case increment:
		noc.SemaphoreInc(noc.Addr(m.core, 0, semaphore), 1+m.value/3)
	case set:
		noc.SemaphoreSet(semaphore, m.value)
	case setRemote:
		noc.WriteInline(noc.Addr(m.core, 0, semaphore), m.value)
	case multicastFlag:
		noc.SemaphoreMulticast(semaphore, grid)
	case wait:
		noc.SemaphoreWait(semaphore, m.value)
	case waitMin:
		noc.SemaphoreWaitMin(semaphore, 1+m.value)
	case produce:
		kernel.CB(0).ReserveBack(1).PushBack(1)
	case consume:
		kernel.CB(0).WaitFront(1).PopFront(1)
	}
}

// theme is what most of a program's changes are about. Signals and waits are hard to come by alone, so two of them add whole exchanges.
type theme int

const (
	anything theme = iota
	counting
	flagging
	themes
)

// changed has a move more or less, or an exchange more.
func (w walk) changed(random *rand.Rand, usual theme) walk {
	insert := func(thread int, moves ...move) {
		at := len(w[thread])
		if random.IntN(2) == 0 {
			at = random.IntN(at + 1)
		}
		w[thread] = slices.Insert(slices.Clone(w[thread]), at, moves...)
	}
	thread := random.IntN(len(w))
	m := move{moveKind(random.IntN(int(moveKinds))), random.IntN(walkCores), random.IntN(walkCells), random.IntN(walkCells), random.IntN(4)}
	as := func(kind moveKind) move { return move{kind, m.core, m.cell, m.other, m.value} }
	receiver, use := 2*m.core+random.IntN(2), move{kind: copyCell, cell: m.other, other: m.other}
	switch choice := random.IntN(8); {
	case choice == 0 && len(w[thread]) > 0:
		i := random.IntN(len(w[thread]))
		w[thread] = slices.Delete(slices.Clone(w[thread]), i, i+1)
	case choice == 1 && usual == counting:
		insert(thread, as(increment))
	case choice == 2 && usual == anything || choice > 2 && usual == counting:
		insert(thread, as(stamp), as(write), as(writeBarrier), as(increment))
		insert(receiver, as(lo.Ternary(usual == counting, waitMin, wait)), use)
	case choice == 3 && usual == anything || choice > 3 && usual == flagging:
		insert(thread, as(stamp), as(set), as(multicast), as(lo.Ternary(random.IntN(2) == 0, flush, readBarrier)), as(multicastFlag))
		insert(receiver, as(wait), use)
	default:
		insert(thread, m)
	}
	return w
}

// grow checks each program that builds on the way, and says how many did and how many moves the last has.
func grow(t *testing.T, seed uint64, steps int, schedules uint64) (built, moves int) {
	random, chip := rand.New(rand.NewPCG(seed, 0)), lo.Ternary(seed%2 == 0, dsl.Wormhole, dsl.Blackhole)
	var kept walk
	for step := range steps {
		next := kept.changed(random, theme(seed%uint64(themes)))
		program, err := build(chip, next.describe, true)
		if err != nil {
			continue
		}
		require.Empty(t, program.Unproved())
		want, err := sim.Run(t.Context(), program, nil)
		require.NoError(t, err)
		for range schedules {
			hostile := random.Uint64()
			got, err := sim.Run(t.Context(), program, nil, device.HostileSchedule(hostile))
			if err != nil || !slices.Equal(want.Outputs["out"].Int64s(), got.Outputs["out"].Int64s()) {
				t.Fatalf("seed %d, step %d, schedule %d: the answer differs, or there is none: %v\n%+v", seed, step, hostile, err, next)
			}
		}
		kept, built = next, built+1
	}
	return built, len(slices.Concat(kept[:]...))
}

func TestWhatBuildsGivesOneAnswer(t *testing.T) {
	for seed := range uint64(2 * themes) {
		built, moves := grow(t, seed, 80, 4)
		require.Greater(t, built, 10)
		require.Greater(t, moves, 10)
	}
}

func TestWhatBuildsGivesOneAnswerThoroughly(t *testing.T) {
	testenv.Thorough(t)
	total := 0
	for seed := range uint64(300) {
		built, _ := grow(t, 100+seed, 60, 12)
		total += built
	}
	fmt.Println(total, "programs built, and each gave one answer on 13 schedules")
}
