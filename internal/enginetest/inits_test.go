package enginetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/ir"
)

// outline is the loops of a compute kernel and its calls that set something up, in order.
func outline(t *testing.T, p *dsl.Program) string {
	program, err := p.Build()
	require.NoError(t, err)
	var words []string
	var walk func(block *ir.Block)
	walk = func(block *ir.Block) {
		for _, op := range block.Ops {
			switch name := op.Def.Mnemonic(); {
			case scf.IsLoop(op):
				words = append(words, "{")
				walk(op.Body())
				words = append(words, "}")
			case strings.Contains(name, "init") || strings.Contains(name, "reconfig") || strings.Contains(name, "mask"):
				words = append(words, name)
			}
		}
	}
	for _, function := range program.Module().Body().Ops {
		if function.TextAttr(ttkernel.ThreadAttr) == "compute" {
			walk(function.Body())
		}
	}
	return strings.Join(words, " ")
}

func TestInitsAreHoistedAndNotRepeated(t *testing.T) {
	tilize := func(r rig) { r.Tilize(r.a, r.out, 1, 1) }
	reduce := func(r rig) { r.section(1, func() { r.ReduceSum(dsl.PerRow, r.a, r.ones, 0, 0, 0) }) }
	copyOut := func(r rig) { r.section(1, func() { r.CopyTile(r.a, 0, 0) }) }
	twice := func(step func(rig)) engineCase {
		return engineCase{tiles: 2, run: func(r rig) {
			for range r.kernel.Range(2) {
				step(r)
			}
		}}
	}
	once := func(step func(rig)) engineCase { return engineCase{tiles: 1, run: step} }
	for want, cases := range map[string][]engineCase{
		"tilize_init { { } } tilize_uninit":                    {twice(tilize), once(tilize)},
		"{ tilize_init { } tilize_uninit copy_tile_init }":     {twice(tilize), once(copyOut), once(copyOut)},
		"reduce_init { { } }":                                  {once(reduce), twice(reduce)},
		"{ reduce_init { } copy_tile_init reduce_uninit { } }": {twice(reduce), twice(copyOut)},
	} {
		require.Equal(t, want, outline(t, configs[0].program(dsl.Wormhole, cases)))
	}
}

func TestAKernelEndsWithoutAccumulating(t *testing.T) {
	p := oneCase(dsl.BF16, func(r rig) { r.Accumulate(false).Store(r.out, r.a.Tile(0)).Accumulate(true) })
	require.Equal(t, "copy_tile_init { pack_reconfig_l1_acc pack_reconfig_l1_acc } pack_reconfig_l1_acc", outline(t, p))
}

// The machine model checks every op's setup by itself, so a program that builds has had the right inits on each path.
func TestAnyNestOfOpsGetsItsInits(t *testing.T) {
	cases := allCases()
	var nest func(t *rapid.T, r rig, depth int)
	nest = func(t *rapid.T, r rig, depth int) {
		for range rapid.IntRange(1, 2).Draw(t, "statements") {
			inner := func() { nest(t, r, depth-1) }
			switch kind := rapid.IntRange(0, 4).Draw(t, "kind"); {
			case depth == 0 || kind == 0:
				e := cases[rapid.IntRange(0, len(cases)-1).Draw(t, "case")]
				r.a, r.b = r.kernel.CB(rapid.IntRange(0, 1).Draw(t, "a")), r.kernel.CB(rapid.IntRange(0, 1).Draw(t, "b"))
				r.out = r.kernel.CB(rapid.IntRange(4, 5).Draw(t, "out")).ReserveBack(16)
				e.run(r)
				r.out.PushBack(16).WaitFront(16).PopFront(16)
			case kind == 1:
				r.kernel.If(r.kernel.CoreX().Eq(rapid.IntRange(0, 2).Draw(t, "core")), inner)
			case kind == 2:
				r.kernel.IfElse(r.kernel.CoreX().Eq(rapid.IntRange(0, 2).Draw(t, "core")), inner, inner)
			default:
				for range r.kernel.Range(r.kernel.CoreX()) {
					inner()
				}
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p := dsl.NewProgram("nest", dsl.Wormhole)
		cores := p.On(dsl.Grid(3, 1))
		for index, format := range []dsl.Format{dsl.BF16, dsl.F32, dsl.BF16, dsl.F32, dsl.BF16, dsl.F32} {
			cores.CB(index, format, 16)
			cores.Partial(index)
		}
		cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
			blank := func(index int) dsl.CB { return kernel.CB(index).ReserveBack(4).PushBack(4).Consume(4) }
			nest(t, rig{dst, kernel, 4, blank(0), blank(1), blank(2), blank(3), dsl.CB{}}, 3)
		})
		program, err := p.Build()
		require.NoError(t, err)
		again, err := device.Build(program.Module())
		require.NoError(t, err)
		require.Equal(t, program.MLIR(), again.MLIR())
	})
}
