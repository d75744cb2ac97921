package movement

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
)

func TestZeroHandlesAndWildNumbersAreFaults(t *testing.T) {
	for i, misuse := range []func(*dsl.Kernel, *dsl.NoC, dsl.Addr){
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) { k.MemRef(dsl.Buffer{}).At(0) },
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) { k.Param(dsl.IntParam{}) },
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) {
			k.Println(k.Float(dsl.FloatParam{}), dsl.CB{}, dsl.Int{}, nil)
		},
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) { k.Println((*dsl.Int)(nil)) },
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) { k.PerCore("", nil) },
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) { k.Share(dsl.Split{}) },
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) { k.Symbol(1).Add(dsl.Index{}).Mul("two").Int() },
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) { k.Tags(0) },
		func(k *dsl.Kernel, n *dsl.NoC, _ dsl.Addr) { n.DMAWait(k.Tags(math.MaxInt, math.MaxInt).At(0, 0), 1) },
		func(k *dsl.Kernel, n *dsl.NoC, _ dsl.Addr) { n.DMAWait(k.Tags(1<<20).At(0), 1) },
		func(k *dsl.Kernel, n *dsl.NoC, _ dsl.Addr) { n.DMAWait(k.Tags(1).At(k.Symbol(1<<30).Mul(1<<30)), 1) },
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) { k.Symbol(1 << 30).Mul(8).Int() },
		func(k *dsl.Kernel, _ *dsl.NoC, _ dsl.Addr) {
			for range k.AffineRangeBy(0, 4, 0) {
				k.CoreX()
			}
		},
		func(k *dsl.Kernel, n *dsl.NoC, a dsl.Addr) {
			n.DMAStartStrided(a.View(dsl.F32, 4).At(0), a.Add(32).View(dsl.F32, 4).At(0), k.Tags().At(), 4, 1, 0)
		},
		func(k *dsl.Kernel, n *dsl.NoC, a dsl.Addr) {
			n.DMAStart(a.TileView(dsl.F32, 1<<40).At(0), a.TileView(dsl.F32, 1).At(0), k.Tags().At(), 1)
		},
		func(_ *dsl.Kernel, _ *dsl.NoC, a dsl.Addr) { a.TileView(0, 1, 1, 1, 1, 1, 1, 1, 1, 1) },
		func(_ *dsl.Kernel, n *dsl.NoC, _ dsl.Addr) { n.DMAStart(dsl.Element{}, dsl.Element{}, dsl.Tag{}, nil) },
		func(_ *dsl.Kernel, n *dsl.NoC, _ dsl.Addr) {
			n.WriteWord(nil, dsl.NoCAddr{}).WriteInline(dsl.NoCAddr{}, nil)
		},
		func(_ *dsl.Kernel, n *dsl.NoC, _ dsl.Addr) { n.HasAddr(dsl.Buffer{}, n.ShardAddr(dsl.Buffer{}, 0)) },
		func(_ *dsl.Kernel, n *dsl.NoC, _ dsl.Addr) { n.SemaphoreIncMulticast(dsl.Semaphore{}, nil, 1) },
		func(_ *dsl.Kernel, n *dsl.NoC, a dsl.Addr) { n.Read(n.Addr(-100, 1000, a), a, 16) },
		func(_ *dsl.Kernel, n *dsl.NoC, a dsl.Addr) { n.PrepareReads(dsl.NoCAddr{}, 16).Read(0, a) },
		func(_ *dsl.Kernel, _ *dsl.NoC, a dsl.Addr) { dsl.PreparedReads{}.Read(0, a) },
		func(*dsl.Kernel, *dsl.NoC, dsl.Addr) { dsl.Transaction{}.ReadBarrier() },
		func(*dsl.Kernel, *dsl.NoC, dsl.Addr) { dsl.Buffer{}.RowMajor().InL1() },
	} {
		p := dsl.NewProgram("misuse", dsl.Wormhole)
		core := p.On(dsl.Core(0, 0))
		scratch := core.Scratch(64)
		core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) { misuse(kernel, noc, kernel.Addr(scratch)) })
		_, err := p.Build()
		var fault *diag.Diagnostic
		require.ErrorAs(t, err, &fault, "case %d", i)
		require.Contains(t, fault.Pos.Place().File, "robust_test.go", "case %d: %v", i, err)
	}
}

// Whatever number of a traced program's text is changed, it is refused, or it runs.
func TestEditedTextIsRefusedOrRuns(t *testing.T) {
	p, inputs := dsl.NewProgram("edited", dsl.Wormhole), device.Arrays{}
	for _, part := range []func(*dsl.Program, device.Arrays, device.Arrays){window, tileColumns, arguments} {
		part(p, inputs, device.Arrays{})
	}
	text, err := p.MLIR()
	require.NoError(t, err)
	numbers := regexp.MustCompile(`[ <\[]\d+[ ,>x\]]`).FindAllStringIndex(text, -1)
	random, refusals := rand.New(rand.NewPCG(5, 7)), 0
	const edits = 200
	for range edits {
		at, number := numbers[random.IntN(len(numbers))], []string{"0", "-1", "1", "3", "33", "2147483647", "4611686018427387904"}[random.IntN(7)]
		program, err := device.Load("edited.mlir", strings.NewReader(text[:at[0]+1]+number+text[at[1]-1:]), device.LoopBudget(1<<14))
		if err != nil {
			refusals++
			continue
		}
		_, err = program.Kernels()
		require.NoError(t, err)
		if _, err = sim.Run(t.Context(), program, inputs); err != nil {
			require.ErrorContains(t, err, string(diag.BadArray))
		}
	}
	require.Greater(t, refusals, edits/2)
}
