package profile

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

// sample is the work of one op on one of a kernel's threads, over all its cores.
type sample struct {
	Work
	site
	example *event
}

type site struct {
	launch int
	kernel string
	thread chip.Thread
	op     *ir.Op
}

func newReport(ctx context.Context, program *device.Program, tracks [][]*track, result *device.Result) (*Report, error) {
	report, plan := &Report{Result: result, program: program, tracks: tracks}, program.Code().Plan
	layout := plan.Layout()
	for i := range tracks {
		r := newReplay(plan.Chip, tracks[i])
		if err := r.run(ctx); err != nil {
			return nil, err
		}
		l := Launch{Name: plan.Launches[i].Name, Cycles: int64(math.Ceil(r.now))}
		samples := l.tally(i, r)
		l.occupy(&plan.Launches[i], r)
		for c := range l.Cores {
			l.Cores[c].L1Bytes = l1Bytes(plan, layout, i, l.Cores[c].Core)
		}
		l.Limit = limitOf(&l, r, samples)
		report.add(l.Work, 1)
		report.Cycles, report.Launches, report.samples = report.Cycles+l.Cycles, append(report.Launches, l), append(report.samples, samples...)
	}
	lines := gathering[diag.Place, Line]{}
	for _, s := range report.samples {
		place := lineOf(s.op.Pos)
		lines.at(place, Line{Place: place}).add(s.Work, 1)
	}
	report.Lines = lines.values
	slices.SortStableFunc(report.Lines, func(a, b Line) int { return cmp.Compare(b.Busy, a.Busy) })
	return report, nil
}

// gathering is a map that keeps its values in the order of their first use.
type gathering[K comparable, V any] struct {
	index  map[K]int
	values []V
}

// at is good until the next call.
func (g *gathering[K, V]) at(key K, initial V) *V {
	if g.index == nil {
		g.index = map[K]int{}
	}
	if _, ok := g.index[key]; !ok {
		g.index[key], g.values = len(g.values), append(g.values, initial)
	}
	return &g.values[g.index[key]]
}

// tally adds up the threads' work by core, by kernel and by op.
func (l *Launch) tally(index int, r *replay) []sample {
	var cores gathering[chip.Core, Core]
	var kernels gathering[site, Kernel]
	var samples gathering[site, sample]
	for _, t := range r.threads {
		var total Work
		where := site{launch: index, kernel: fn.Name(t.kernel.Func), thread: t.thread}
		for i := range t.events {
			e, tally, at := &t.events[i], t.tallies[i], where
			work := Work{Busy: int64(math.Round(e.cycles * float64(tally.times))), Waiting: int64(math.Round(tally.waited))}
			work.add(e.work(t.core), tally.times)
			at.op = e.op
			samples.at(at, sample{site: at, example: e}).add(work, 1)
			total.add(work, 1)
		}
		core, kernel := cores.at(t.core, Core{Core: t.core}), kernels.at(where, Kernel{Name: where.kernel, Thread: t.thread})
		if kernel.Cores++; t.thread == chip.Math {
			core.MathCycles = total.Busy
		}
		core.add(total, 1)
		kernel.add(total, 1)
		l.add(total, 1)
	}
	l.Cores, l.Kernels = cores.values, kernels.values
	return samples.values
}

// occupy fills in how full the CBs were, and which kernels are at their ends.
func (l *Launch) occupy(declared *launch.Launch, r *replay) {
	for i := range declared.CBs {
		cb := &declared.CBs[i]
		all := CB{Index: cb.Index, Pages: cb.Pages, Format: cb.Format, Producer: kernelsThat(machine.Push, cb, r), Consumer: kernelsThat(machine.Wait, cb, r)}
		var means []float64
		for c := range l.Cores {
			if core := &l.Cores[c]; cb.Cores.Contains(core.Core) {
				ring, here := r.cores[core.Core].rings[cb.Index], all
				ring.change(0, r.now)
				here.Peak, here.Mean = ring.peak, ring.pageCycles/max(r.now, 1)
				core.CBs, means, all.Peak = append(core.CBs, here), append(means, here.Mean), max(all.Peak, ring.peak)
			}
		}
		all.Mean = lo.Mean(means)
		l.CBs = append(l.CBs, all)
	}
}

func kernelsThat(action machine.CBAction, cb *launch.CB, r *replay) (names []string) {
	for _, t := range r.threads {
		name := fn.Name(t.kernel.Func)
		for i := 0; i < len(t.events) && !slices.Contains(names, name); i++ {
			if e := &t.events[i]; e.cb == cb && e.cbAction == action {
				names = append(names, name)
			}
		}
	}
	return names
}

func l1Bytes(plan *launch.Plan, layout *launch.Layout, index int, core chip.Core) int {
	own := lo.Filter(layout.CBs[index], func(_ launch.Block, i int) bool { return plan.Launches[index].CBs[i].Over == "" })
	live := lo.Filter(layout.Buffers, func(b launch.Block, _ int) bool { return b.LivesIn(index) })
	return lo.SumBy(slices.Concat(own, live, layout.Scratch[index]), func(b launch.Block) int { return lo.Ternary(b.Cores.Contains(core), b.Size, 0) })
}
