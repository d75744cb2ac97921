package lowering_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering"
	"github.com/tilewright/tilewright/verify"
)

// lower runs every pass but the one named, and checks the ops after each.
func lower(t *testing.T, p *dsl.Program, without string) *ir.Op {
	t.Helper()
	module, err := p.Module()
	require.NoError(t, err)
	module = module.Clone()
	for _, pass := range lowering.Passes() {
		if pass.Name != without {
			require.NoError(t, pass.Run(module).Err(), pass.Name)
			require.NoError(t, verify.Ops(module).Err(), "after %s", pass.Name)
		}
	}
	return module
}

// scalar is a program that outputs the number that a kernel computes on the core in column 3.
func scalar(compute func(*dsl.Kernel) dsl.Integer) *dsl.Program {
	p := dsl.NewProgram("scalar", dsl.Wormhole)
	out := p.Output("out", dsl.Int32, 32, 32)
	cores := p.On(dsl.Core(3, 0))
	scratch := cores.Scratch(4096)
	cores.Writer(func(k *dsl.Kernel, noc *dsl.NoC) {
		page := k.Addr(scratch)
		noc.Zero(page, 4096).ReadBarrier()
		page.Store32(compute(k))
		noc.WriteTile(out, 0, page).WriteBarrier()
	})
	return p
}

// depths has, for each op of a kind, the number of loops around it.
func depths(op *ir.Op, def *ir.OpDef, depth int) (found []int) {
	if op.Def == def {
		found = append(found, depth)
	}
	for _, region := range op.Regions {
		for _, inner := range region.Ops {
			found = append(found, depths(inner, def, depth+lo.Ternary(scf.IsLoop(op), 1, 0))...)
		}
	}
	return found
}

func TestEachPassDoesItsJob(t *testing.T) {
	p := scalar(func(k *dsl.Kernel) dsl.Integer {
		x, sum := k.CoreX(), k.Var(0)
		x.Or(1)
		for i := range k.Range(k.Int(2).Shl(1)) {
			sum.Set(sum.Get().Add(x.Mul(7)).Add(i.Xor(x)).Add(i.Xor(x)).Add(k.Int(9).Div(x)))
		}
		return sum.Get()
	})
	for _, test := range []struct {
		pass          string
		def           *ir.OpDef
		with, without []int
	}{
		{"hoist-invariants", arith.MulI, []int{0}, []int{1}},
		{"hoist-invariants", arith.DivSI, []int{1}, []int{1}}, // it could fail before a loop that never runs
		{"share-values", arith.XOrI, []int{1}, []int{1, 1}},
		{"dead-code", arith.OrI, nil, []int{0}},
	} {
		assert.Equal(t, test.with, depths(lower(t, p, ""), test.def, 0), test.pass)
		assert.Equal(t, test.without, depths(lower(t, p, test.pass), test.def, 0), test.pass)
	}
	assert.Empty(t, depths(lower(t, p, ""), arith.ShLI, 0))
}

func TestInitsLeaveTheLoop(t *testing.T) {
	built, err := api.Add(dsl.Wormhole, 512, 512).Build()
	require.NoError(t, err)
	kernels, err := built.Kernels()
	require.NoError(t, err)
	before, loop, _ := strings.Cut(kernels[1].Text, "for (")
	assert.Equal(t, 1, strings.Count(before, "add_tiles_init("))
	assert.NotContains(t, loop, "init")
}

func TestLoweringTwiceChangesNothing(t *testing.T) {
	for _, p := range []*dsl.Program{api.Add(dsl.Wormhole, 100, 70), api.MatMul(dsl.Blackhole, 96, dsl.FP32Accumulate())} {
		once, err := p.Build()
		require.NoError(t, err)
		twice, err := device.Build(once.Module())
		require.NoError(t, err)
		assert.Equal(t, once.MLIR(), twice.MLIR())
	}
}

// statement is some scalar code in two forms: traced, and in Go. Both work on three variables and the loop's counter.
type statement struct {
	trace func(k *dsl.Kernel, vars []dsl.Var, i dsl.Int)
	run   func(vars []int32, i int32)
}

var operators = []struct {
	trace func(dsl.Int, dsl.Integer) dsl.Int
	run   func(x, y int32) int32
}{
	{dsl.Int.Add, func(x, y int32) int32 { return x + y }},
	{dsl.Int.Sub, func(x, y int32) int32 { return x - y }},
	{dsl.Int.Mul, func(x, y int32) int32 { return x * y }},
	{dsl.Int.Xor, func(x, y int32) int32 { return x ^ y }},
	{dsl.Int.Min, func(x, y int32) int32 { return min(x, y) }},
	{func(x dsl.Int, y dsl.Integer) dsl.Int { return x.Div(x.Sub(y).And(7).Add(1)) }, func(x, y int32) int32 { return x / ((x-y)&7 + 1) }},
	{func(x dsl.Int, y dsl.Integer) dsl.Int { return x.Mod(5).Sub(y).Shr(1) }, func(x, y int32) int32 { return (x%5 - y) >> 1 }},
	{func(x dsl.Int, y dsl.Integer) dsl.Int { return x.Lt(y).Not().Select(x.Shl(9), y) }, func(x, y int32) int32 { return lo.Ternary(x >= y, x<<9, y) }},
}

func randomBlock(random *rand.Rand, depth int) statement {
	parts := lo.Times(1+random.IntN(3), func(int) statement { return randomStatement(random, depth) })
	return statement{
		func(k *dsl.Kernel, vars []dsl.Var, i dsl.Int) {
			lo.ForEach(parts, func(s statement, _ int) { s.trace(k, vars, i) })
		},
		func(vars []int32, i int32) { lo.ForEach(parts, func(s statement, _ int) { s.run(vars, i) }) },
	}
}

func randomStatement(random *rand.Rand, depth int) statement {
	a, b, c, n := random.IntN(3), random.IntN(6), random.IntN(6), int32(random.IntN(5)-1)
	traced := func(k *dsl.Kernel, vars []dsl.Var, i dsl.Int) []dsl.Int {
		return []dsl.Int{vars[0].Get(), vars[1].Get(), vars[2].Get(), i, k.CoreX(), k.Int(n)}
	}
	plain := func(vars []int32, i int32) []int32 { return []int32{vars[0], vars[1], vars[2], i, 3, n} }
	kind := random.IntN(6)
	if depth == 0 || kind > 2 {
		op := operators[random.IntN(len(operators))]
		return statement{
			func(k *dsl.Kernel, vars []dsl.Var, i dsl.Int) {
				v := traced(k, vars, i)
				vars[a].Set(op.trace(v[b], v[c]))
			},
			func(vars []int32, i int32) { v := plain(vars, i); vars[a] = op.run(v[b], v[c]) },
		}
	}
	body, other := randomBlock(random, depth-1), randomBlock(random, depth-1)
	loop := func(vars []int32, i int32) {
		for i := range plain(vars, i)[b] % 4 {
			body.run(vars, i)
		}
	}
	return []statement{{
		func(k *dsl.Kernel, vars []dsl.Var, i dsl.Int) {
			for i := range k.Range(traced(k, vars, i)[b].Mod(4)) {
				body.trace(k, vars, i)
			}
		}, loop,
	}, {
		func(k *dsl.Kernel, vars []dsl.Var, i dsl.Int) {
			end, counter := traced(k, vars, i)[b].Mod(4), k.Var(0)
			k.While(func() dsl.Cond { return counter.Get().Lt(end) }, func() {
				body.trace(k, vars, counter.Get())
				counter.Set(counter.Get().Add(1))
			})
		}, loop,
	}, {
		func(k *dsl.Kernel, vars []dsl.Var, i dsl.Int) {
			v := traced(k, vars, i)
			k.IfElse(v[b].Le(v[c]), func() { body.trace(k, vars, i) }, func() { other.trace(k, vars, i) })
		},
		func(vars []int32, i int32) { v := plain(vars, i); lo.Ternary(v[b] <= v[c], body, other).run(vars, i) },
	}}[kind]
}

func randomScalar(seed uint64, blocks int) (p *dsl.Program, want int64) {
	random, vars := rand.New(rand.NewPCG(seed, 0)), []int32{5, -7, 1 << 30}
	code := lo.Times(blocks, func(int) statement { return randomBlock(random, 3) })
	p = scalar(func(k *dsl.Kernel) dsl.Integer {
		traced, sum := lo.Map(vars, func(v int32, _ int) dsl.Var { return k.Var(v) }), k.Int(0)
		for _, block := range code {
			block.trace(k, traced, k.Int(2))
			sum = sum.Mul(31).Add(traced[0].Get()).Xor(traced[1].Get()).Sub(traced[2].Get())
		}
		return sum
	})
	var sum int32
	for _, block := range code {
		block.run(vars, 2)
		sum = (sum*31 + vars[0]) ^ vars[1] - vars[2]
	}
	return p, int64(sum)
}

func TestScalarCodeMeansWhatGoDoes(t *testing.T) {
	for seed := range uint64(200) {
		p, want := randomScalar(seed, 2)
		lower(t, p, "")
		for _, options := range [][]device.BuildOption{nil, {device.Unoptimized()}} {
			built, err := p.Build(options...)
			require.NoError(t, err, "seed %d", seed)
			result, err := sim.Run(t.Context(), built, nil)
			require.NoError(t, err)
			require.Equal(t, want, result.Outputs["out"].Int64s()[0], "seed %d", seed)
		}
	}
}

func TestScalarCodeOnBothBackEnds(t *testing.T) {
	p, want := randomScalar(1, 20)
	built, err := p.Build()
	require.NoError(t, err)
	testenv.OnBackEnds(t, built, nil, true, func(t *testing.T, outputs device.Arrays) {
		assert.Equal(t, want, outputs["out"].Int64s()[0])
	})
}
