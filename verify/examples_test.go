package verify_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

const tileBytes = 2048

// example describes a program with one fault, or without it. The faulty line ends in "// here".
type example func(p *dsl.Program, mended bool)

// either is the first of two values in a faulty program, and the second in a mended one.
func either[T any](mended bool, faulty, sound T) T {
	if mended {
		return sound
	}
	return faulty
}

// columns declares an input and an output, each a column of so many tiles.
func columns(p *dsl.Program, tiles int) (in, out dsl.Buffer) {
	return p.Input("in", dsl.BF16, 32*tiles, 32), p.Output("out", dsl.BF16, 32*tiles, 32)
}

// pipeline declares a core whose reader brings so many tiles to CB 0, and whose writer takes as many from CB 16.
func pipeline(p *dsl.Program, tiles int) *dsl.Cores {
	in, out := columns(p, tiles)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.CB(16, dsl.BF16, 2)
	core.StreamIn(core.Split(tiles), dsl.Streams{0: in})
	core.StreamOut(core.Split(tiles), dsl.Streams{16: out})
	return core
}

func build(chip dsl.Chip, describe example, mended bool, options ...device.BuildOption) (*device.Program, error) {
	p := dsl.NewProgram("example", chip)
	describe(p, mended)
	return p.Build(options...)
}

// findings is all that a build has to say: its faults, or else its warnings and what it left unproved.
func findings(program *device.Program, err error) diag.List {
	if faults, ok := errors.AsType[diag.List](err); ok {
		return faults
	}
	return append(program.Warnings(), program.Unproved()...)
}

// requireFault requires that the first finding be of a rule, at a marked line.
func requireFault(t *testing.T, rule diag.Rule, found diag.List) {
	t.Helper()
	require.NotEmpty(t, found)
	require.Equal(t, rule, found[0].Rule, found.Error())
	if place := found[0].Pos.Place(); strings.HasSuffix(place.File, ".go") {
		source, err := os.ReadFile(place.File)
		require.NoError(t, err)
		require.Contains(t, strings.Split(string(source), "\n")[place.Line-1], "// here", found.Error())
	}
}

// inputsFor gives random numbers, or zeros for integers.
func inputsFor(program *device.Program) device.Arrays {
	inputs := device.Arrays{}
	for i, buffer := range program.Code().Plan.Buffers {
		switch {
		case buffer.Role != launch.Input:
		case buffer.Format.IsInteger():
			inputs[buffer.Name] = device.NewArray(make([]int32, buffer.Elements()), buffer.Shape...)
		default:
			inputs[buffer.Name] = testenv.Random(uint64(i), buffer.Shape...)
		}
	}
	return inputs
}

// requireSound requires a clean build, and one answer on every schedule tried.
func requireSound(t *testing.T, program *device.Program, err error) device.Arrays {
	t.Helper()
	require.NoError(t, err)
	found := findings(program, nil)
	require.Empty(t, found, found.Error())
	return requireOneAnswer(t, program, inputsFor(program), 6)
}

func requireOneAnswer(t *testing.T, program *device.Program, inputs device.Arrays, schedules uint64) device.Arrays {
	t.Helper()
	want, err := sim.Run(t.Context(), program, inputs)
	require.NoError(t, err)
	for seed := range schedules {
		got, err := sim.Run(t.Context(), program, inputs, device.HostileSchedule(seed), device.Poison())
		require.NoError(t, err, "schedule %d", seed)
		for name := range want.Outputs {
			testenv.SameBits(t, name, want.Outputs[name], got.Outputs[name])
		}
	}
	return want.Outputs
}
