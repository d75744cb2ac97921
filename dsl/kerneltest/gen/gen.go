// Package gen makes valid programs from a seed, each with inputs and with expected outputs that owe nothing to the simulator.
//
// Every decision that went into a [Case] is in its recipe, a line such as "family=ring width=3 laps=2", from which
// [Replay] makes it again. [Shrink] makes a case smaller, and [Mutants] plants faults in any program.
package gen

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/mismatch"
	"github.com/tilewright/tilewright/ir"
)

// Case is a valid program, with inputs and the outputs that it must give.
type Case struct {
	Recipe string
	Family string
	Chip   dsl.Chip
	// Program is traced, but not built.
	Program Program
	Inputs  device.Arrays
	Want    device.Arrays
	// Slack is how far each element may be from Want: what the formats and units on its way may lose.
	// It is infinite where nothing is promised, as near a pole. An output that must be exact has none.
	Slack map[string][]float32
	// Warnings are the rules of what Build may rightly warn of, or leave unproved.
	Warnings []diag.Rule

	choices []choice
}

// Program is a *dsl.Program or a *dsl.Graph.
type Program interface {
	Module() (*ir.Op, error)
	Build(...device.BuildOption) (*device.Program, error)
}

// Config says what to generate. The zero value draws small programs of every family, for both chips.
type Config struct {
	// Size, from 1 to MaxSize, is how far counts of cores, tiles, rounds and ops may go above their least.
	Size     int
	Families []string
	Chips    []dsl.Chip // dsl.Wormhole, dsl.Blackhole or both
}

// MaxSize is the largest size.
const MaxSize = 16

// family adds a program of one kind to a scene.
type family struct {
	name string
	add  func(*scene)
}

var families = []family{
	{"pipeline", pipeline},
	{"expression", expression},
	{"matmul", matmul},
	{"tile-reduce", tileReduce},
	{"tilize", tilize},
	{"multicast", multicastTree},
	{"ring", ring},
	{"reduction", reduction},
	{"semaphores", semaphoreProtocol},
	{"tangle", tangle},
	{"bytes", byteShuffle},
	{"gather", gather},
	{"dma", affineDMA},
	{"control", controlFlow},
	{"graph", tensorGraph},
}

var chips = []dsl.Chip{dsl.Wormhole, dsl.Blackhole}

// Families names the kinds of program.
func Families() []string { return lo.Map(families, func(f family, _ int) string { return f.name }) }

// Check says what is wrong with a configuration, if anything.
func (c Config) Check() error {
	if c.Size < 0 || c.Size > MaxSize {
		return fmt.Errorf("the size must be from 1 to %d, not %d", MaxSize, c.Size)
	}
	if unknown := lo.Without(c.Families, Families()...); len(unknown) > 0 {
		return fmt.Errorf("there is no family %q: the families are %q", unknown[0], Families())
	}
	if unknown := lo.Without(c.Chips, chips...); len(unknown) > 0 {
		return fmt.Errorf("programs are generated for %v, not for %v", chips, unknown[0])
	}
	return nil
}

// Generate makes the case with this index in a seed's series. It is the same on any machine.
func (c Config) Generate(seed uint64, index int) (*Case, error) {
	return c.From(rand.New(rand.NewPCG(seed, uint64(index))))
}

// From makes the case that a source steers to. It fails only if Check does.
func (c Config) From(source Source) (*Case, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	choices := &chooser{source: source, size: max(c.Size, 1)}
	name := pickAmong(choices, "family", Families(), c.Families)
	return choices.generate(name, pickAmong(choices, "chip", chips, c.Chips)), nil
}

// pickAmong picks among the allowed options, if any are named, but records the pick among all, as a replay will see it.
func pickAmong[T comparable](c *chooser, name string, all, allowed []T) T {
	allowed = lo.CoalesceSliceOrEmpty(allowed, all)
	picked := allowed[c.source.IntN(len(allowed))]
	c.made = append(c.made, choice{name, slices.Index(all, picked), func(i int) string { return fmt.Sprint(all[i]) }})
	return picked
}

// Replay makes the case of a recipe. Whatever the recipe leaves out is as simple as can be.
func Replay(recipe string) (*Case, error) {
	choices := replaying(recipe)
	c := choices.replay()
	if err := choices.err(); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *chooser) replay() *Case { return c.generate(c.familyAndChip()) }

func (c *chooser) familyAndChip() (string, dsl.Chip) {
	return pick(c, "family", Families()...), pick(c, "chip", chips...)
}

func (c *chooser) generate(name string, chip dsl.Chip) *Case {
	s := newScene(name, chip)
	s.add(c, name)
	s.Recipe, s.choices = recipeOf(c.made), c.made
	return s.Case
}

// Join makes one case whose launches are those of all the cases, which must be for one chip. It has no recipe.
// Opening a device takes longer than running a small program, so this tries many for the price of a few.
func Join(cases ...*Case) (*Case, error) {
	if len(cases) == 0 {
		return nil, errors.New("there are no cases to join")
	}
	s := newScene("joined", cases[0].Chip)
	for i, c := range cases {
		if c.Chip != s.Chip || !c.Joinable() {
			return nil, fmt.Errorf("cannot join %q to cases for %v", c.Recipe, s.Chip)
		}
		if i > 0 {
			s.program.NextLaunch(fmt.Sprint(c.Family, i))
		}
		s.prefix, s.names = prefixOf(i), 0
		choices := replaying(c.Recipe)
		name, _ := choices.familyAndChip()
		s.add(choices, name)
	}
	return s.Case, nil
}

func prefixOf(i int) string { return fmt.Sprintf("case%d_", i) }

// Part is the arrays of a joined case that belong to the ith of its cases, under the names that they have there.
func Part(joined device.Arrays, i int) device.Arrays {
	part := device.Arrays{}
	for name, array := range joined {
		if own, ok := strings.CutPrefix(name, prefixOf(i)); ok {
			part[own] = array
		}
	}
	return part
}

// Joinable reports whether Join takes the case. It takes those that are kernels, and have a recipe.
func (c *Case) Joinable() bool {
	_, kernels := c.Program.(*dsl.Program)
	return kernels && c.Recipe != ""
}

// Check compares the outputs of a run of the case's program, built in any way, with those expected.
// Its error says which tiles are wrong, and which lines wrote them.
func (c *Case) Check(ctx context.Context, program *device.Program, outputs device.Arrays) error {
	for _, buffer := range mismatch.Buffers(program, launch.Output) {
		got, want := outputs[buffer.Name], c.Want[buffer.Name]
		if got.Len() != want.Len() || got.Len() != buffer.Elements() {
			return fmt.Errorf("output %q has %d elements, want %d", buffer.Name, got.Len(), want.Len())
		}
		if wrong := mismatch.Within(buffer, got, want, c.Slack[buffer.Name]); wrong != nil {
			return wrong.Blame(ctx, program, c.Inputs)
		}
	}
	return nil
}

// GoString keeps what rapid prints of a failing case to one line.
func (c *Case) GoString() string { return fmt.Sprintf("gen.Replay(%q)", c.Recipe) }
