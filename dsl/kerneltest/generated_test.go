package kerneltest_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl/kerneltest"
	"github.com/tilewright/tilewright/dsl/kerneltest/fuzz"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
)

// simulate stands for a back end under test.
func simulate(ctx context.Context, c *gen.Case) error {
	program, err := c.Program.Build()
	if err != nil {
		return err
	}
	result, err := sim.Run(ctx, program, c.Inputs)
	if err != nil {
		return err
	}
	return c.Check(ctx, program, result.Outputs)
}

func FuzzSimulator(f *testing.F) {
	kerneltest.Fuzz(f, gen.Config{Size: 2}, func(t *testing.T, c *gen.Case) {
		require.NoError(t, simulate(t.Context(), c))
	})
}

func TestRings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := kerneltest.Cases(gen.Config{Families: []string{"ring"}}).Draw(t, "case")
		require.NoError(t, simulate(t.Context(), c))
	})
}

func TestReplay(t *testing.T) {
	kerneltest.Replay(t, "family=ring width=3 steps=4 pull=yes", fuzz.Judge{Schedules: 2, Mutants: 5})
	require.Contains(t, failure(t, func(t testing.TB) { kerneltest.Replay(t, "family=ring slots=0", fuzz.Judge{}) }), "slots cannot be")
}
