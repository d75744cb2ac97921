package profile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
)

// Space gives the values to try for each of a program's settings, such as a block size, a CB's depth or a grid's width.
type Space map[string][]int

// Choice has one value for each setting of a Space.
type Choice map[string]int

func (c Choice) String() string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(c)) {
		settings = append(settings, fmt.Sprintf("%s=%d", name, c[name]))
	}
	return strings.Join(settings, " ")
}

// Trial is what came of one Choice.
type Trial struct {
	Choice  Choice
	Program *device.Program
	Cycles  int64 // estimated
	Limit   Limit // of its longest launch
	Err     error // why it was dropped
}

const maxTrials = 100_000

// Tune tries every choice in a space. It ranks those that build, fastest first by the estimate, and gives the rest as dropped.
// It calls describe from several goroutines at once. That may return nil to leave a choice out.
func Tune(ctx context.Context, space Space, describe func(Choice) *dsl.Program) (ranked, dropped []Trial, err error) {
	trials, err := space.trials()
	if err != nil {
		return nil, nil, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range trials {
		group.Go(func() error {
			if ctx.Err() == nil {
				trials[i].Err = trials[i].try(ctx, describe(trials[i].Choice))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	for _, trial := range trials {
		if trial.Err == nil {
			ranked = append(ranked, trial)
		} else {
			dropped = append(dropped, trial)
		}
	}
	if len(ranked) == 0 {
		return nil, dropped, fmt.Errorf("no choice builds; with %v: %w", dropped[0].Choice, dropped[0].Err)
	}
	slices.SortStableFunc(ranked, func(a, b Trial) int { return cmp.Compare(a.Cycles, b.Cycles) })
	return ranked, dropped, nil
}

func (s Space) trials() ([]Trial, error) {
	trials := []Trial{{Choice: Choice{}}}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if len(s[name]) == 0 {
			return nil, fmt.Errorf("the setting %q has no values to try", name)
		}
		if len(trials)*len(s[name]) > maxTrials {
			return nil, fmt.Errorf("the space has more than %d choices", maxTrials)
		}
		var longer []Trial
		for _, trial := range trials {
			for _, value := range s[name] {
				choice := maps.Clone(trial.Choice)
				choice[name], longer = value, append(longer, Trial{Choice: choice})
			}
		}
		trials = longer
	}
	return trials, nil
}

func (t *Trial) try(ctx context.Context, p *dsl.Program) error {
	if p == nil {
		return errors.New("left out")
	}
	built, err := p.Build()
	if err != nil {
		return err
	}
	report, err := Estimate(ctx, built)
	if err != nil {
		return err
	}
	longest := slices.MaxFunc(report.Launches, func(a, b Launch) int { return cmp.Compare(a.Cycles, b.Cycles) })
	t.Program, t.Cycles, t.Limit = built, report.Cycles, longest.Limit
	return nil
}
