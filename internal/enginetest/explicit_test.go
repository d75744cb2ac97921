package enginetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
)

// byHand builds a compute kernel with inits of its own, as another compiler would write it.
type byHand struct {
	*builder.Builder
	a, b, out, zero, one *ir.Value
}

func (h byHand) section(math func()) {
	h.TileRegsAcquire()
	math()
	h.TileRegsCommit()
	h.TileRegsWait()
	h.PackTile(h.zero, h.out, h.zero)
	h.TileRegsRelease()
}

// handWritten is the text of a program whose kernel has one tile of a and of b, and makes so many of out.
func handWritten(t *testing.T, chip dsl.Chip, tiles int, write func(byHand)) string {
	p := dsl.NewProgram("explicit", chip)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 1)
	core.CB(1, dsl.BF16, 1)
	core.CB(16, dsl.BF16, tiles)
	core.StreamIn(core.Split(1), dsl.Streams{0: p.Input("a", dsl.BF16, 32, 32), 1: p.Input("b", dsl.BF16, 32, 32)})
	core.Compute(func(kernel *dsl.Kernel, _ *dsl.DST) {
		kernel.CB(0).Consume(1)
		kernel.CB(1).Consume(1)
		kernel.CB(16).Produce(tiles)
	})
	core.StreamOut(core.Split(tiles), dsl.Streams{16: p.Output("out", dsl.BF16, 32*tiles, 32)})
	module, err := p.Module()
	require.NoError(t, err)

	function, _ := lo.Find(module.Body().Ops, func(op *ir.Op) bool { return op.TextAttr(ttkernel.ThreadAttr) == "compute" })
	body, b := function.Body(), builder.New(function.Pos)
	at := slices.IndexFunc(body.Ops, func(op *ir.Op) bool { return op.Def == ttkernel.CBReserveBack })
	write(byHand{b, body.Ops[at-2].Operands[0], body.Ops[at-1].Operands[0], body.Ops[at].Operands[0], b.Const(0), b.Const(1)})
	body.Ops = slices.Insert(body.Ops, at+1, b.Body().Ops...)
	return module.String()
}

func TestInitsOfALoadedKernelRun(t *testing.T) {
	inputs := device.Arrays{"a": testenv.Random(1, 32, 32), "b": testenv.Random(2, 32, 32)}
	a, b := tilesOf(inputs["a"]), tilesOf(inputs["b"])
	average, perColumn := ttkernel.ReduceTypes.Case("reduce_avg"), ttkernel.ReduceTo(dsl.PerColumn)
	times, toSrcB, none := ttkernel.BinaryTypes.Case("mul"), ttkernel.ReuseTypes.Case("dest_to_srcb"), ttkernel.BcastTypes.Case("none")
	steps := []struct {
		write func(h byHand)
		want  func(i, j int) float64
	}{
		{func(h byHand) {
			h.ComputeKernelHWStartup(h.a, nil, h.out)
			h.UnaryBcastInit(h.a, h.out, none)
			h.section(func() { h.UnaryBcast(h.a, h.zero, h.zero, none) })
		}, func(i, j int) float64 { return a(0, i, j) }},
		{func(h byHand) {
			h.MMInit(h.a, h.b, h.out, h.one)
			h.section(func() { h.MatmulTiles(h.a, h.b, h.zero, h.zero, h.zero) })
		}, func(i, j int) float64 { return product(a, transposed(b), 0, 0, i, j) }},
		{func(h byHand) {
			h.ReduceInit(h.a, h.b, h.out, average, perColumn)
			h.section(func() { h.ReduceTile(h.a, h.b, h.zero, h.zero, h.zero, average, perColumn) })
		}, func(i, j int) float64 { // each face has its own weights
			return lo.Ternary(i > 0, 0, dot(func(k int) float64 { return b(0, k&16, j&16+k%16) }, func(k int) float64 { return a(0, k, j) }))
		}},
		{func(h byHand) {
			h.InitSFPU(h.b, h.out) // which clears the reduction's mask
			h.section(func() {
				h.CopyTile(h.b, h.zero, h.zero)
				h.BinaryDestReuseTilesInit(h.a, times, toSrcB)
				h.BinaryDestReuseTiles(h.a, h.zero, h.zero, times, toSrcB)
			})
		}, func(i, j int) float64 { return a(0, i, j) * b(0, i, j) }},
		{func(h byHand) {
			h.MMBlockInit(h.b, h.a, h.out, h.zero, h.one, h.one, h.one)
			h.section(func() { h.MatmulBlock(h.b, h.a, h.zero, h.zero, h.zero, h.zero, h.one, h.one, h.one) })
		}, func(i, j int) float64 { return product(b, a, 0, 0, i, j) }},
		{func(h byHand) {
			h.BinaryOpInitCommon(h.a, h.b, h.out)
			h.SubTilesInit(h.a, h.b)
			h.section(func() { h.SubTiles(h.a, h.b, h.zero, h.zero, h.zero) })
		}, func(i, j int) float64 { return a(0, i, j) - b(0, i, j) }},
		{func(h byHand) {
			h.UnaryOpInitCommon(h.a, h.out)
			h.section(func() { h.CopyTile(h.b, h.zero, h.zero) }) // the init was for another CB, but of the same format
		}, func(i, j int) float64 { return b(0, i, j) }},
	}
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		program, err := device.Load("explicit.mlir", strings.NewReader(handWritten(t, chip, len(steps), func(h byHand) {
			for _, step := range steps {
				step.write(h)
			}
		})))
		require.NoError(t, err)
		testenv.OnBackEnds(t, program, inputs, true, func(t *testing.T, outputs device.Arrays) {
			want := lo.Times(len(steps)*1024, func(i int) float64 { return steps[i/1024].want(i/32%32, i%32) })
			requireNear(t, "out", want, outputs["out"].Float32s(), 0.125)
		})
	})
}

func TestWrongInitsAreRefused(t *testing.T) {
	sum, perRow, perColumn := ttkernel.ReduceTypes.Case("reduce_sum"), ttkernel.ReduceTo(dsl.PerRow), ttkernel.ReduceTo(dsl.PerColumn)
	for message, write := range map[string]func(h byHand){
		"add_tiles needs add_tiles_init with its own": func(h byHand) {
			h.MulTilesInit(h.a, h.b)
			h.section(func() { h.AddTiles(h.a, h.b, h.zero, h.zero, h.zero) })
		},
		"reduce_tile needs reduce_init with its own": func(h byHand) {
			h.ReduceInit(h.a, h.b, h.out, sum, perColumn)
			h.section(func() { h.ReduceTile(h.a, h.b, h.zero, h.zero, h.zero, sum, perRow) })
		},
		"matmul_block needs mm_block_init_short with its own": func(h byHand) {
			h.MMBlockInitShort(h.a, h.b, h.one, h.one, h.one, h.one)
			h.section(func() { h.MatmulBlock(h.a, h.b, h.zero, h.zero, h.zero, h.zero, h.one, h.one, h.one) })
		},
		"slot 0 holds a value per row, but the packer is set to keep a whole tile": func(h byHand) {
			h.ReduceInit(h.a, h.b, h.out, sum, perRow)
			h.section(func() {
				h.ReduceTile(h.a, h.b, h.zero, h.zero, h.zero, sum, perRow)
				h.ReduceUninit()
			})
		},
		"mm_init needs pack_reconfig_l1_acc(0) first": func(h byHand) {
			h.PackReconfigL1Acc(h.one)
			h.MMInit(h.a, h.b, h.out, h.zero)
		},
		"init_sfpu would lose what DST holds": func(h byHand) {
			h.CopyTileInit(h.a)
			h.section(func() {
				h.CopyTile(h.a, h.zero, h.zero)
				h.InitSFPU(h.a, h.out)
			})
		},
	} {
		_, err := device.Load("wrong.mlir", strings.NewReader(handWritten(t, dsl.Wormhole, 1, func(h byHand) {
			h.ComputeKernelHWStartup(h.a, h.b, h.out)
			write(h)
		})))
		require.ErrorContains(t, err, message)
	}
}

func TestEachKindOfSetupIsMissed(t *testing.T) {
	mixed, _ := lo.Find(configs, func(c config) bool { return c.name == "mixed" })
	program, err := mixed.program(dsl.Wormhole, mixed.cases()).Build()
	require.NoError(t, err)
	lines := strings.Split(program.MLIR(), "\n")
	for _, def := range []*ir.OpDef{
		ttkernel.ComputeKernelHWStartup, ttkernel.ReconfigDataFormatSrcA, ttkernel.ReconfigDataFormatSrcB,
		ttkernel.AddTilesInit, ttkernel.MulTilesInit, ttkernel.CopyTileInit, ttkernel.TransposeWHInit, ttkernel.MMInitShort, ttkernel.MMBlockInitShort,
		ttkernel.UnaryBcastInit, ttkernel.BinaryBcastInit, ttkernel.BinaryDestReuseTilesInit, ttkernel.ReduceInit, ttkernel.ReduceMask, ttkernel.ReduceUninit,
		ttkernel.TilizeInit, ttkernel.TilizeUninit, ttkernel.UntilizeInit, ttkernel.UntilizeUninit, ttkernel.PackUntilizeInit, ttkernel.PackUntilizeUninit,
		ttkernel.AbsTile.Init,
	} {
		kept := lo.Reject(lines, func(line string, _ int) bool {
			return strings.Contains(line, "."+def.Mnemonic()+"(") || strings.Contains(line, def.Mnemonic()+`"(`)
		})
		require.Less(t, len(kept), len(lines), def)
		_, err := device.Load("edited.mlir", strings.NewReader(strings.Join(kept, "\n")))
		rule := lo.Ternary(slices.Contains(ttkernel.Reconfigurations[:], def), diag.FormatMismatch, diag.MissingInit)
		require.ErrorContains(t, err, string(rule), def)
	}
}
