package metalium_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// awkward is text that would be code, or a path, if it were pasted anywhere as it is.
const awkward = "../é \"'''${x}$(y)`z`*/\\\n#"

func build(t *testing.T, p *dsl.Program) *device.Program {
	t.Helper()
	program, err := p.Build()
	require.NoError(t, err)
	return program
}

func randomInputs(program *device.Program) device.Arrays {
	inputs := device.Arrays{}
	for i, buffer := range program.Code().Plan.Buffers {
		if buffer.Role == launch.Input {
			inputs[buffer.Name] = testenv.Random(uint64(i), buffer.Shape...)
		}
	}
	return inputs
}

// layered has a little of all that an export must carry: awkward names, a constant, a parameter,
// float32, two launches, an intermediate in L1, and a sharded output.
func layered(chip dsl.Chip) *dsl.Program {
	const rows, cols = 60, 70
	p, grid := dsl.NewProgram(awkward, chip), dsl.Grid(2, 1)
	x := p.Input(awkward, dsl.F32, rows, cols)
	bias := p.Constant("bias", dsl.F32, testenv.Random(9, rows, cols))
	middle := p.Intermediate("middle", dsl.BF16, rows, cols).InL1(grid)
	y := p.Output("y", dsl.BF16, rows, cols).Sharded(grid, 32, 96)
	scale := p.FloatParam("scale", 2)

	step := func(in dsl.Streams, out dsl.Buffer, compute func(*dsl.Kernel) dsl.Tile) {
		cores := p.On(grid)
		for index, buffer := range in {
			cores.CB(index, buffer.Format(), 2)
		}
		cores.CB(16, out.Format(), 2)
		tiles := cores.Split(out.Tiles())
		cores.StreamIn(tiles, in)
		cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
			for range kernel.Each(tiles) {
				dst.Store(kernel.CB(16).Produce(1), compute(kernel))
			}
		})
		cores.StreamOut(tiles, dsl.Streams{16: out})
	}
	step(dsl.Streams{0: x, 1: bias}, middle, func(kernel *dsl.Kernel) dsl.Tile {
		return kernel.CB(0).Consume(1).Tile(0).Add(kernel.CB(1).Consume(1).Tile(0))
	})
	p.NextLaunch(awkward)
	step(dsl.Streams{0: middle}, y, func(kernel *dsl.Kernel) dsl.Tile {
		return kernel.CB(0).Consume(1).Tile(0).Mul(kernel.Float(scale))
	})
	return p
}
