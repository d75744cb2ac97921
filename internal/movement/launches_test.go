package movement

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/verify"
)

// relay passes the first tile of an input through so many intermediates, one launch for each.
func relay(chip dsl.Chip, intermediates, tiles int, place placement) *dsl.Program {
	p := dsl.NewProgram("relay", chip)
	from := p.Input("in", dsl.Int32, 32, 32)
	step := func(to dsl.Buffer) {
		core := p.On(dsl.Core(0, 0))
		via := core.Scratch(to.PageSize())
		core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			noc.ReadTile(from, 0, kernel.Addr(via)).ReadBarrier().WriteTile(to, 0, kernel.Addr(via)).WriteBarrier()
		})
		from = to
	}
	for i := range intermediates {
		step(place(p.Intermediate(fmt.Sprint("t", i), dsl.Int32, 32*tiles, 32)))
		p.NextLaunch(fmt.Sprint("step", i))
	}
	step(p.Output("out", dsl.Int32, 32, 32))
	return p
}

func TestDeadBuffersGiveUpTheirL1(t *testing.T) {
	const tiles = 150 // two such buffers fit in a core, but three do not
	onOneCore := func(b dsl.Buffer) dsl.Buffer { return b.InL1(dsl.Core(0, 0)) }
	check(t, relay(dsl.Wormhole, 3, tiles, onOneCore), device.Arrays{"in": counting(0, 32, 32)}, device.Arrays{"out": counting(0, 32, 32)})
	_, err := relay(dsl.Wormhole, 30, tiles, onOneCore).Build()
	require.NoError(t, err)
}

func TestSimulatorAllocatesOnlyWhatIsUsed(t *testing.T) {
	p := relay(dsl.Blackhole, 1, 1, func(b dsl.Buffer) dsl.Buffer { return b })
	p.Intermediate("unused", dsl.F32, 1<<13, 1<<13)
	p.On(dsl.Blackhole.Grid()).CB(0, dsl.BF16, 600)
	program, err := p.Build()
	require.NoError(t, err)
	inputs := device.Arrays{"in": counting(0, 32, 32)}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err = sim.Run(t.Context(), program, inputs)
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20), "of the 400 MB that are declared")
}

func TestHarvestedGrids(t *testing.T) {
	for _, chip := range []dsl.Chip{dsl.Wormhole.WithGrid(8, 7), dsl.Blackhole.WithGrid(11, 10)} {
		t.Run(chip.String(), func(t *testing.T) {
			count := chip.Grid().Count() + 5
			p := dsl.NewProgram("harvested", chip)
			in, out := rows(p.Input, "in", count, 8).InL1(), rows(p.Output, "out", count, 8)
			corner := p.On(dsl.Core(chip.Grid().Last.X, chip.Grid().Last.Y))
			via := corner.Scratch(32)
			corner.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
				copyPages(kernel, noc, corner.Split(count), in, out, kernel.Addr(via))
			})
			check(t, p, device.Arrays{"in": counting(0, count, 8)}, device.Arrays{"out": counting(0, count, 8)})
		})
	}
}

// scaledTile multiplies one tile of x by a factor. The caller chooses both.
func scaledTile(chip dsl.Chip) *dsl.Program {
	p := dsl.NewProgram("scaled", chip)
	x, y := p.Input("x", dsl.BF16, 4*32, 32), p.Output("y", dsl.BF16, 32, 32)
	tile, factor := p.IntParam("tile", 0), p.FloatParam("factor", 1)

	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 1)
	core.CB(16, dsl.BF16, 1)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadTile(x, kernel.Param(tile), kernel.CB(0).Produce(1).WritePtr()).ReadBarrier()
	})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		in, out := kernel.CB(0).Consume(1), kernel.CB(16).Produce(1)
		dst.Acquire().CopyTile(in, 0, 0).MulScalar(0, kernel.Float(factor)).Commit().Wait().Pack(0, out).Release()
	})
	core.StreamOut(core.Split(1), dsl.Streams{16: y})
	return p
}

func TestParameters(t *testing.T) {
	inputs := device.Arrays{"x": device.NewArray(lo.Times(4*1024, func(i int) float32 { return float32(i/1024 + 1) }), 4*32, 32)}
	all := func(x float32) device.Array { return device.NewArray(slices.Repeat([]float32{x}, 1024), 32, 32) }
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		check(t, scaledTile(chip), inputs, device.Arrays{"y": all(-7.5)}, device.Param("tile", 2), device.Param("factor", -2.5))
	})

	program, err := scaledTile(dsl.Wormhole).Build()
	require.NoError(t, err)
	bound, err := program.WithParams(device.Params{"tile": 3, "factor": 0.5})
	require.NoError(t, err)
	for p, want := range map[*device.Program]float32{program: 1, bound: 2} {
		result, err := sim.Run(t.Context(), p, inputs)
		require.NoError(t, err)
		testenv.SameBits(t, "y", all(want), result.Outputs["y"])
	}
	require.Equal(t, device.Params{"tile": 0, "factor": 1}, program.Params())
	testenv.SameKernels(t, program, bound)

	for _, c := range []struct {
		values  device.Params
		rule    diag.Rule
		message string
	}{
		{device.Params{"tile": 4}, diag.OutOfBounds, "with the parameters map[tile:4]"},
		{device.Params{"tile": 0.5}, diag.BadOperand, "an int32, so it cannot be 0.5"},
		{device.Params{"tile": math.NaN()}, diag.BadOperand, "cannot be NaN"},
		{device.Params{"factor": 1e39}, diag.BadOperand, "a float32"},
		{device.Params{"tyle": 1}, diag.BadOperand, `it has ["factor" "tile"]`},
	} {
		_, err := program.WithParams(c.values)
		faults, _ := errors.AsType[diag.List](err)
		require.True(t, faults.Has(c.rule), "%v", err)
		require.ErrorContains(t, err, c.message)
	}
}

func TestOnlyParametersThatSteerAreProvedAgain(t *testing.T) {
	program, err := scaledTile(dsl.Wormhole).Build()
	require.NoError(t, err)
	require.True(t, verify.Steers(program.Code().Plan, 0))
	require.False(t, verify.Steers(program.Code().Plan, 1))
}

func TestL1BudgetCountsTheCBThatAnF32KernelNeeds(t *testing.T) {
	facts := dsl.Blackhole.Facts()
	for format, fits := range map[dsl.Format]bool{dsl.Int32: true, dsl.F32: false} {
		p := dsl.NewProgram("full", dsl.Blackhole)
		core := p.On(dsl.Core(0, 0))
		core.CB(0, format, 1)
		core.Scratch(facts.L1Size - facts.L1Base - format.TileBytes())
		core.Compute(func(*dsl.Kernel, *dsl.DST) {})
		_, err := p.Build()
		faults, _ := errors.AsType[diag.List](err)
		require.Equal(t, fits, !faults.Has(diag.L1Budget), "%v: %v", format, err)
	}
}
