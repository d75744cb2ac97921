// Package fuzz puts generated programs through the compiler, the proof and the back ends, and reports what goes wrong.
// It is what the command tilewright fuzz runs.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"

	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
)

// Campaign is a run over part of a seed's series of programs. Its report does not depend on how many work on it.
type Campaign struct {
	gen.Config
	Judge
	Seed         uint64
	First, Count int
	// Recipe, if set, takes the place of the series: the campaign is of that one program.
	Recipe  string
	Workers int // one for each processor, if 0
	// Progress, if set, is told how many programs are done, by one goroutine at a time.
	Progress func(done int)
	// Unshrunk leaves findings as they were met.
	Unshrunk bool
}

// batch is how many programs a worker takes at once, and so the most that share a start of Metalium.
const batch = 20

// Check says what is wrong with the campaign's settings, if anything.
func (c Campaign) Check() error {
	if min(c.Count, c.First, c.Workers, c.Schedules, c.Mutants, int(c.Timeout.Seconds())) < 0 {
		return errors.New("the count, the first index, the workers, the schedules, the mutants and the timeout cannot be negative")
	}
	if c.Recipe != "" {
		_, err := gen.Replay(c.Recipe)
		return err
	}
	return c.Config.Check()
}

func (c Campaign) length() int { return lo.Ternary(c.Recipe != "", 1, c.Count) }

func (c Campaign) at(index int) (*gen.Case, error) {
	if c.Recipe != "" {
		return gen.Replay(c.Recipe)
	}
	return c.Generate(c.Seed, index)
}

// Cases makes the campaign's programs, one at a time.
func (c Campaign) Cases() iter.Seq2[*gen.Case, error] {
	return func(yield func(*gen.Case, error) bool) {
		for i := 0; i < c.length() && yield(c.at(c.First+i)); {
			i++
		}
	}
}

// Run runs the campaign. If the context ends first, it returns what it has, with the context's error.
func (c Campaign) Run(ctx context.Context) (*Report, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if c.Recipe != "" {
		c.Chips = []dsl.Chip{lo.Must(c.at(0)).Chip} // Check has made it
	}
	if err := c.findTools(c.Chips); err != nil {
		return nil, err
	}
	var group errgroup.Group
	var merging sync.Mutex
	total := newReport()
	group.SetLimit(cmp.Or(c.Workers, runtime.GOMAXPROCS(0)))
	for done := 0; done < c.length() && ctx.Err() == nil; done += batch {
		group.Go(func() error {
			report, err := c.runBatch(ctx, c.First+done, min(batch, c.length()-done))
			if err != nil || ctx.Err() != nil { // what fails for being cancelled is no finding
				return err
			}
			merging.Lock()
			defer merging.Unlock()
			if total.add(report); c.Progress != nil {
				c.Progress(total.Programs)
			}
			return nil
		})
	}
	err := group.Wait()
	for i := 0; i < len(total.Findings) && !c.Unshrunk; i++ {
		c.Shrink(ctx, total.Findings[i])
	}
	return total, cmp.Or(err, ctx.Err())
}

func (c Campaign) runBatch(ctx context.Context, first, count int) (*Report, error) {
	report := newReport()
	var sound []*trial
	for index := first; index < first+count; index++ {
		t := c.newTrial(report, index)
		var err error
		if t.guard(func() { t.Case, err = c.at(index) }); err != nil {
			return nil, err
		}
		if t.Case != nil && t.run(ctx) && c.Metalium {
			sound = append(sound, t)
		}
	}
	onMetalium(ctx, sound)
	return report, nil
}
