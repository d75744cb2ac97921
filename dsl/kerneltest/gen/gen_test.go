package gen_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
	"github.com/tilewright/tilewright/internal/api"
)

// onFamilies tests some cases of each family.
func onFamilies(t *testing.T, count int, test func(t *testing.T, c *gen.Case)) {
	for seed, family := range gen.Families() {
		t.Run(family, func(t *testing.T) {
			for i := range count {
				c, err := gen.Config{Size: 2, Families: []string{family}}.Generate(uint64(seed), i)
				require.NoError(t, err)
				t.Log(c.Recipe)
				test(t, c)
			}
		})
	}
}

func TestRecipeGivesTheSameCase(t *testing.T) {
	onFamilies(t, 5, func(t *testing.T, c *gen.Case) {
		again, err := gen.Replay(c.Recipe)
		require.NoError(t, err)
		require.Equal(t, c.Recipe, again.Recipe)
		require.Equal(t, lo.Must(c.Program.Module()).String(), lo.Must(again.Program.Module()).String())
		require.Equal(t, c.Inputs, again.Inputs)
		require.Equal(t, c.Want, again.Want)
	})
}

// The series of a seed follows from nothing but the choices of its family, so this holds on any machine.
func TestSeedIsPortable(t *testing.T) {
	c, err := gen.Config{Size: 3, Families: []string{"ring"}}.Generate(1, 2)
	require.NoError(t, err)
	require.Equal(t, "family=ring data=784 height=3 x=4 y=2 swap-movers=yes format=f32 steps=4 slots=3 stride=2 initial=2 transfer=prepared flush=yes loop=unrolled pull=yes", c.Recipe)
}

func TestBadRecipesAndConfigs(t *testing.T) {
	for recipe, message := range map[string]string{
		"family=rong":           `family cannot be "rong"`,
		"family=ring slots=9":   "it goes from 2 to 4",
		"family=ring fan-in=2":  "no use for fan-in=2",
		"family=ring nonsense":  "no use for nonsense",
		"family=ring steps=-1x": "steps cannot be",
	} {
		_, err := gen.Replay(recipe)
		require.ErrorContains(t, err, message)
	}
	for _, config := range []gen.Config{{Size: -1}, {Size: gen.MaxSize + 1}, {Families: []string{"rong"}}, {Chips: []dsl.Chip{7}}} {
		_, err := config.Generate(0, 0)
		require.Error(t, err)
	}
}

// Bounds that let anything pass would make a campaign look clean.
func TestExpectedOutputsAreSharp(t *testing.T) {
	noticed := map[string]int{}
	const count = 10
	onFamilies(t, count, func(t *testing.T, c *gen.Case) {
		program, err := c.Program.Build()
		require.NoError(t, err)
		result, err := sim.Run(t.Context(), program, c.Inputs)
		require.NoError(t, err)
		require.NoError(t, c.Check(t.Context(), program, result.Outputs))
		for name, output := range result.Outputs {
			off := lo.Map(device.Elements[float64](output), func(x float64, _ int) float64 { return x*1.25 + math.Copysign(0.01, x) })
			result.Outputs[name] = device.NewArray(off, output.Shape()...)
		}
		if c.Check(t.Context(), program, result.Outputs) != nil {
			noticed[c.Family]++
		}
	})
	for _, family := range gen.Families() {
		require.GreaterOrEqual(t, noticed[family], count*8/10, family)
	}
}

func TestEveryOpHasItsAuthorsLine(t *testing.T) {
	onFamilies(t, 8, func(t *testing.T, c *gen.Case) {
		program, err := c.Program.Build()
		require.NoError(t, err)
		for op := range program.Module().Walk() {
			file := op.Pos.Place().File
			require.True(t, strings.Contains(file, "/kerneltest/gen/") || strings.Contains(file, "/graphtest/"), "%v is at %v", op.Def, op.Pos)
		}
	})
}

func TestShrinkKeepsOnlyWhatMatters(t *testing.T) {
	hasExp := func(c *gen.Case) bool {
		return strings.Contains(lo.Must(c.Program.Module()).String(), "ttkernel.exp_tile(")
	}
	c, err := gen.Replay("family=pipeline chip=blackhole data=5 fp32=yes down=3 across=2 inputs=2 height=2 x=3 " +
		"node=yes function=Add node=yes function=Neg node=yes function=Exp transfer=halves loop=while")
	require.NoError(t, err)
	require.True(t, hasExp(c))
	require.Equal(t, "family=pipeline node=yes function=Exp", gen.Shrink(c, 1000, hasExp).Recipe)
}

func TestJoinedCasesKeepTheirAnswers(t *testing.T) {
	var cases []*gen.Case
	onFamilies(t, 2, func(_ *testing.T, c *gen.Case) { cases = append(cases, c) })
	_, err := gen.Join(cases...)
	require.ErrorContains(t, err, "cannot join")

	cases = lo.Filter(cases, func(c *gen.Case, _ int) bool { return c.Chip == dsl.Blackhole && c.Joinable() })
	joined, err := gen.Join(cases...)
	require.NoError(t, err)
	require.Len(t, joined.Want, lo.SumBy(cases, func(c *gen.Case) int { return len(c.Want) }))
	program, err := joined.Program.Build()
	require.NoError(t, err)
	result, err := sim.Run(t.Context(), program, joined.Inputs)
	require.NoError(t, err)
	require.NoError(t, joined.Check(t.Context(), program, result.Outputs))
	for i, c := range cases {
		require.Equal(t, c.Want, gen.Part(joined.Want, i))
	}
}

func TestMutantsOfAHandWrittenProgram(t *testing.T) {
	module, err := api.Add(dsl.Wormhole.WithGrid(1, 1), 32, 32*5).Module()
	require.NoError(t, err)
	before, caught := module.String(), map[string]bool{}
	for _, mutant := range gen.Mutants(module) {
		require.NotEqual(t, before, mutant.Module().String(), mutant)
		if _, err := device.Build(mutant.Module()); err != nil {
			var faults diag.List
			require.ErrorAs(t, err, &faults)
			require.True(t, slices.ContainsFunc(mutant.Rules, faults.Has), "%v: %v", mutant, err)
			caught[mutant.Fault] = true
		}
	}
	require.Equal(t, before, module.String())
	require.Subset(t, lo.Keys(caught), []string{"drop-barrier", "count-up", "count-down", "swap-calls", "drop-cb-call", "drop-hand-over", "slot-too-high"})
}
