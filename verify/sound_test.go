package verify_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// A false alarm is as bad as a miss. Each of these copies its input to its output, in a way that looks wrong and is not.
func TestSoundPatterns(t *testing.T) {
	for name, describe := range map[string]example{
		"steps that do not divide the depth":    unevenSteps,
		"look-ahead, and pages left at the end": lookAhead,
		"the sender inside its rectangle":       senderInside,
		"unaligned, with equal residues":        equalResidues,
		"a cycle of exclusive branches":         exclusiveBranches,
		"other threads on another core":         rolesByCore,
		"a counting barrier":                    countingBarrier(false),
		"a counting barrier, signal by signal":  countingBarrier(true),
		"writes that overwrite each other":      overwrites,
		"a rising flag":                         risingFlag,
		"two waiters on one semaphore":          twoWaiters,
		"a multicast with no receiver":          nobodyElse,
	} {
		t.Run(name, func(t *testing.T) {
			testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
				program, err := build(chip, describe, true)
				testenv.SameBits(t, "out", requireSound(t, program, err)["out"], inputsFor(program)["in"])
			})
		})
	}
}

func unevenSteps(p *dsl.Program, _ bool) {
	in, out := columns(p, 10)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 5)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		next := 0
		for _, pages := range []int{3, 2, 2, 3} {
			block := kernel.CB(0).ReserveBack(pages).WritePtr()
			for i := range pages {
				noc.ReadTile(in, next+i, block.Add(i*tileBytes))
			}
			noc.ReadBarrier()
			kernel.CB(0).PushBack(pages)
			next += pages
		}
	})
	core.StreamOut(core.Split(10), dsl.Streams{0: out})
}

func lookAhead(p *dsl.Program, _ bool) {
	in, out := columns(p, 7)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 3)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(8) {
			noc.ReadTile(in, t.Min(6), kernel.CB(0).ReserveBack(2).WritePtr()).ReadBarrier()
			kernel.CB(0).PushBack(1)
		}
	})
	core.StreamOut(core.Split(7), dsl.Streams{0: out})
}

// spread has core (0,0) multicast a tile to a rectangle, whose last core writes it out.
func spread(p *dsl.Program, cores dsl.Rect) {
	in, out := columns(p, 1)
	all := p.On(cores)
	memory, valid := all.Scratch(tileBytes), all.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		tile := kernel.Addr(memory)
		noc.ReadTile(in, 0, tile).ReadBarrier().Multicast(tile, cores, tile, tileBytes).Flush()
		noc.SemaphoreSet(valid, 1).SemaphoreMulticast(valid, cores).WriteBarrier()
	}, dsl.UseNoC(1))
	p.On(dsl.Core(cores.Last.X, cores.Last.Y)).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWait(valid, 1).WriteTile(out, 0, kernel.Addr(memory)).WriteBarrier()
	}, dsl.UseNoC(0))
}

func senderInside(p *dsl.Program, _ bool) { spread(p, dsl.Grid(8, 2)) }
func nobodyElse(p *dsl.Program, _ bool)   { spread(p, dsl.Grid(1, 1)) }

func equalResidues(p *dsl.Program, _ bool) {
	in, out := columns(p, 1)
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		tile := kernel.Addr(memory)
		noc.Read(noc.PageAddr(in, 0), tile, 7).Read(noc.PageAddr(in, 0).Add(7), tile.Add(7), tileBytes-7).ReadBarrier()
		noc.Write(tile, noc.PageAddr(out, 0), 9).Write(tile.Add(9), noc.PageAddr(out, 0).Add(9), tileBytes-9).WriteBarrier()
	})
}

func exclusiveBranches(p *dsl.Program, _ bool) {
	in, out := columns(p, 2)
	both := p.On(dsl.Grid(2, 1))
	both.CB(0, dsl.BF16, 1)
	turn := both.NewSemaphore(0)
	both.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		x := kernel.CoreX()
		other := noc.Addr(x.Xor(1), 0, turn)
		kernel.IfElse(x.Eq(0),
			func() { noc.SemaphoreInc(other, 1).SemaphoreWait(turn, 1) },
			func() { noc.SemaphoreWait(turn, 1).SemaphoreInc(other, 1) })
		noc.ReadTile(in, x, kernel.CB(0).Produce(1).WritePtr()).Barrier()
	})
	both.StreamOut(both.Split(2), dsl.Streams{0: out})
}

func rolesByCore(p *dsl.Program, _ bool) {
	in, out := columns(p, 2)
	p.On(dsl.Grid(2, 1)).CB(0, dsl.BF16, 1)
	produce := func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadTile(in, kernel.CoreX(), kernel.CB(0).Produce(1).WritePtr()).ReadBarrier()
	}
	consume := func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.WriteTile(out, kernel.CoreX(), kernel.CB(0).Consume(1).ReadPtr()).WriteBarrier()
	}
	first, second := p.On(dsl.Core(0, 0)), p.On(dsl.Core(1, 0))
	first.Reader(produce)
	first.Writer(consume)
	second.Reader(consume)
	second.Writer(produce)
}

// countingBarrier passes tiles once round a ring of cores, which meet at a barrier that never resets its semaphore.
// A fast core's next signal can stand in for a slow core's, but only once the fast one has heard from the slow.
func countingBarrier(oneByOne bool) example {
	return func(p *dsl.Program, _ bool) {
		const n = 4
		in, out := columns(p, n)
		all := p.On(dsl.Grid(n, 1))
		memory, arrived := all.Scratch(2*tileBytes), all.NewSemaphore(0)
		all.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			x := kernel.CoreX()
			half := func(round dsl.Int) dsl.Addr { return kernel.Addr(memory).Add(round.Mod(2).Mul(tileBytes)) }
			noc.ReadTile(in, x, kernel.Addr(memory)).ReadBarrier()
			for round := range kernel.Range(n) {
				noc.Write(half(round), noc.Addr(x.Add(1).Mod(n), 0, half(round.Add(1))), tileBytes).WriteBarrier()
				for peer := range kernel.Range(n) {
					if noc.SemaphoreInc(noc.Addr(peer.Add(x).Mod(n), 0, arrived), 1); oneByOne {
						noc.AtomicBarrier()
					}
				}
				noc.SemaphoreWaitMin(arrived, round.Add(1).Mul(n))
			}
			noc.WriteTile(out, x, kernel.Addr(memory)).Barrier()
		})
	}
}

func overwrites(p *dsl.Program, _ bool) {
	in, out := columns(p, 1)
	core := p.On(dsl.Core(0, 0))
	zeros, memory := core.Scratch(tileBytes), core.Scratch(tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.Zero(kernel.Addr(zeros), tileBytes).ReadTile(in, 0, kernel.Addr(memory)).ReadBarrier()
		noc.WriteTile(out, 0, kernel.Addr(zeros)).WriteTile(out, 0, kernel.Addr(memory)).WriteBarrier()
	})
}

func risingFlag(p *dsl.Program, _ bool) {
	const n = 5
	in, out := columns(p, n)
	both, receiver := p.On(dsl.Grid(2, 1)), dsl.Core(1, 0)
	memory, sent := both.Scratch(n*tileBytes), both.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(n) {
			tile := kernel.Addr(memory).Add(t.Mul(tileBytes))
			noc.ReadTile(in, t, tile).ReadBarrier().Multicast(tile, receiver, tile, tileBytes).Flush()
			noc.SemaphoreSet(sent, t.Add(1)).SemaphoreMulticast(sent, receiver)
		}
		noc.WriteBarrier()
	})
	p.On(receiver).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(n) {
			noc.SemaphoreWaitMin(sent, t.Add(1)).WriteTile(out, t, kernel.Addr(memory).Add(t.Mul(tileBytes)))
		}
		noc.WriteBarrier()
	})
}

func twoWaiters(p *dsl.Program, _ bool) {
	const n = 6
	in, out := columns(p, n)
	both := p.On(dsl.Grid(2, 1))
	memory, sent := both.Scratch(n*tileBytes), both.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(n) {
			tile := kernel.Addr(memory).Add(t.Mul(tileBytes))
			noc.ReadTile(in, t, tile).ReadBarrier().Write(tile, noc.Addr(1, 0, tile), tileBytes).WriteBarrier()
			noc.SemaphoreIncPosted(noc.Addr(1, 0, sent), 1)
		}
	})
	everyOther := func(first int) func(*dsl.Kernel, *dsl.NoC) {
		return func(kernel *dsl.Kernel, noc *dsl.NoC) {
			for t := range kernel.RangeBy(first, n, 2) {
				noc.SemaphoreWaitMin(sent, t.Add(1)).WriteTile(out, t, kernel.Addr(memory).Add(t.Mul(tileBytes))).WriteBarrier()
			}
		}
	}
	receiver := p.On(dsl.Core(1, 0))
	receiver.Reader(everyOther(0))
	receiver.Writer(everyOther(1))
}

func TestPaddingOfAnOutputNeedNotBeWritten(t *testing.T) {
	for bytes, sound := range map[int]bool{2*32 + 20: true, 2*32 + 18: false} {
		_, err := build(dsl.Wormhole, func(p *dsl.Program, _ bool) {
			out, core := p.Output("out", dsl.BF16, 3, 10), p.On(dsl.Core(0, 0))
			memory := core.Scratch(tileBytes)
			core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
				noc.Zero(kernel.Addr(memory), bytes).ReadBarrier().Write(kernel.Addr(memory), noc.PageAddr(out, 0), bytes).WriteBarrier()
			})
		}, true)
		require.Equal(t, sound, err == nil, err)
	}
}
