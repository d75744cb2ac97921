package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl/kerneltest/fuzz"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
	"github.com/tilewright/tilewright/internal/atomicfile"
)

func init() {
	extraCommands = append(extraCommands, kong.Vars{"families": strings.Join(gen.Families(), ", ")},
		kong.DynamicCommand("fuzz", "Generate programs and check them, or export them as tests.", "", &fuzzCmd{}))
}

type fuzzCmd struct {
	Seed   uint64   `default:"1" help:"The series of programs. It is the same on any machine."`
	Count  int      `default:"1000" help:"How many programs."`
	First  int      `placeholder:"N" help:"Where in the series to start."`
	Size   int      `default:"1" help:"How large they may be, from 1 to 16."`
	Family []string `placeholder:"NAME" help:"Only these kinds: ${families}."`
	Chip   string   `enum:"both,wormhole,blackhole" default:"both" help:"One of ${enum}."`
	Recipe string   `placeholder:"TEXT" help:"Only the one program of this recipe."`

	Backend   string        `short:"b" enum:"sim,metalium,both" default:"sim" help:"Who must give the expected outputs: ${enum}. With both, their bits must agree too."`
	Quick     bool          `help:"Leave out the hostile schedule, the build with passes off, and print and parse."`
	Mutants   int           `placeholder:"N" help:"Plant up to so many faults in each program, one at a time."`
	TTMLIROpt string        `name:"ttmlir-opt" placeholder:"PATH" help:"Have this ttmlir-opt read and convert each program too."`
	Timeout   time.Duration `default:"2m" help:"How long Metalium may take over one program."`
	Workers   int           `placeholder:"N" help:"How many programs to check at once. By default, one for each processor."`
	Output    string        `short:"o" placeholder:"DIR" help:"Write each finding there as a Go test, or with --export each program."`
	Export    string        `enum:",lit,project" default:"" placeholder:"FORM" help:"Check nothing, but write tt-mlir tests (lit) or Metalium projects with expected outputs (project)."`
	Progress  string        `enum:"auto,always,never" default:"auto" help:"When to show a progress bar: ${enum}."`
}

// finding is the rule under which a campaign's findings set the exit code.
const finding diag.Rule = "finding"

func (c *fuzzCmd) Run(ctx context.Context, s *session) error {
	campaign := c.campaign()
	if err := campaign.Check(); err != nil {
		return usageError{err}
	}
	if c.Export != "" && c.Output == "" {
		return usageError{errors.New("--export needs a folder: give -o DIR")}
	}
	debug.SetGCPercent(800) // little stays alive, so by default the collector would run all the time
	stopBar := func() {}
	if bar := startProgress(s, c.Progress, "fuzz"); bar != nil {
		campaign.Progress, stopBar = func(done int) { bar.report(int64(done), int64(c.Count)) }, bar.stop
	}
	if c.Export != "" {
		defer stopBar()
		return c.export(ctx, campaign)
	}
	start := time.Now()
	report, err := campaign.Run(ctx)
	if stopBar(); report == nil {
		return err
	}
	elapsed := time.Since(start)
	fmt.Fprintf(s.stdout, "%v%-9s %.1f s, %.4g programs a second\n", report, "time", elapsed.Seconds(), float64(report.Programs)/elapsed.Seconds())
	if len(report.Findings) == 0 {
		return err
	}
	return cmp.Or(c.writeTests(campaign.Judge, report.Findings), err, error(diag.New(finding, diag.Pos{}, "%s", diag.Count(len(report.Findings), "finding"))))
}

func (c *fuzzCmd) campaign() fuzz.Campaign {
	return fuzz.Campaign{
		Seed: c.Seed, First: c.First, Count: c.Count, Recipe: c.Recipe, Workers: c.Workers,
		Config: gen.Config{
			Size: c.Size, Families: c.Family,
			Chips: slices.DeleteFunc([]chip.Chip{chip.Wormhole, chip.Blackhole}, func(of chip.Chip) bool { return c.Chip != "both" && c.Chip != of.String() }),
		},
		Judge: fuzz.Judge{
			Schedules: lo.Ternary(c.Quick, 0, 1), Unoptimized: !c.Quick, Reparsed: !c.Quick, Mutants: c.Mutants,
			Metalium: c.Backend != "sim", Apart: c.Backend == "metalium", Timeout: c.Timeout, TTMLIROpt: c.TTMLIROpt,
		},
	}
}

func (c *fuzzCmd) writeTests(judge fuzz.Judge, findings []*fuzz.Finding) error {
	if c.Output == "" {
		return nil
	}
	for _, f := range findings {
		if f.Case == nil {
			continue
		}
		source, err := judge.GoTest(f, "findings")
		if err != nil {
			return err
		}
		if err := writeNew(filepath.Join(c.Output, f.Name()+"_test.go"), source); err != nil {
			return err
		}
	}
	return nil
}

func (c *fuzzCmd) export(ctx context.Context, campaign fuzz.Campaign) error {
	done := 0
	for generated, err := range campaign.Cases() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := c.exportOne(generated); err != nil {
			return fmt.Errorf("%s: %w", generated.Recipe, err)
		}
		if done++; campaign.Progress != nil {
			campaign.Progress(done)
		}
	}
	return nil
}

func (c *fuzzCmd) exportOne(generated *gen.Case) error {
	path := filepath.Join(c.Output, fuzz.Name(generated))
	if c.Export == "project" {
		return fuzz.Project(path, generated)
	}
	text, err := fuzz.Lit(generated)
	if err != nil {
		return err
	}
	return writeNew(path+".mlir", []byte(text))
}

// writeNew makes a file and its folder. It leaves a file that is there already, which is an error unless that has the same contents.
func writeNew(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil {
		return lo.Ternary(bytes.Equal(old, data), nil, atomicfile.NotOurs(path))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
