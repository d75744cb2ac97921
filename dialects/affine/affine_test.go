package affine_test

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dialects/affine"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
)

//go:embed testdata/dma.mlir
var sample string

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	module, err := dialects.Parse(ir.Source{Name: "dma.mlir", Text: text})
	require.NoError(t, err, text)
	return module
}

func first(module *ir.Op, def *ir.OpDef) *ir.Op {
	for op := range module.Walk() {
		if op.Def == def {
			return op
		}
	}
	return nil
}

func TestBothFormsReadBack(t *testing.T) {
	for _, generic := range []bool{false, true} {
		text := ir.Print(parse(t, sample), ir.PrintOptions{Generic: generic})
		require.Equal(t, text, ir.Print(parse(t, text), ir.PrintOptions{Generic: generic}))
		t.Run("as MLIR reads them", func(t *testing.T) {
			want := testenv.TTMLIROpt(t, sample)
			require.Equal(t, want, testenv.TTMLIROpt(t, text))
			theirs := testenv.TTMLIROpt(t, sample, lo.Ternary(generic, "--mlir-print-op-generic", "--mlir-print-local-scope"))
			require.Equal(t, want, testenv.TTMLIROpt(t, parse(t, theirs).String()))
		})
	}
}

func TestMalformedOpsAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"%b[%i mod 2, 0]", "%b[%i mod 2]", "gives 1 indices for memref<2x8xf32, 1"},
		{"dma_wait %tag[]", "dma_wait %tag[0]", "which has rank 0"},
		{"%a[%k, 0]", "%a[%x, 0]", "of type index"},
		{"dma_wait %tag[], %n", "dma_wait %tag[], %start", "of type index"},
		{"%c8, %c8, %c3", "%c8, %c8", "must end with a count"},
		{"dma_wait %tag[], %n", "dma_wait %tag[], %n, %n, %n", "must end with a count"},
		{"dma_wait %tag[], %n : memref<i32>", "dma_wait %n[], %n : index", "needs a memref"},
		{"%a[%k, 0]", "%a[%k * %i, 0]", "not affine"},
		{"(%i)[%c3]", "(%i, %c3)", "needs 1 dimensions and 1 symbols"},
		{"(d0 * 2 + s0)", "(d0, s0)", "one result"},
		{"step 2", "step 0", "positive step"},
		{"affine.yield %x : i32", "", "must end with an affine.yield"},
		{"affine.dma_wait %tag[], %n : memref<i32>", `"affine.dma_wait"() {tag_map = affine_map<() -> ()>} : () -> ()`, "fewer operands"},
		{"affine.dma_wait %tag[], %n : memref<i32>", `"affine.dma_wait"(%tag, %n) : (memref<i32>, index) -> ()`, "as its tag_map"},
	} {
		_, err := dialects.Parse(ir.Source{Name: "dma.mlir", Text: strings.Replace(sample, c[0], c[1], 1)})
		require.ErrorContains(t, err, c[2], c[1])
	}
}

func TestEffects(t *testing.T) {
	module := parse(t, sample)
	describe := func(def *ir.OpDef) []string {
		return lo.Map(affine.Effects(first(module, def)), func(e affine.Effect, _ int) string { return lo.Ternary(e.Write, "write ", "read ") + e.MemRef.Name })
	}
	require.Equal(t, []string{"read a", "write b", "read tags"}, describe(affine.DMAStart))
	require.Equal(t, []string{"read tags"}, describe(affine.DMAWait))
}

func TestFoldTakesInConstantsAndApplies(t *testing.T) {
	module := parse(t, sample)
	for op := range module.Walk() {
		affine.Fold(op)
	}
	source := affine.DMAOf(first(module, affine.DMAStart)).Source.Indices
	require.Equal(t, "affine_map<(d0)[s0] -> (d0 * 2 + 3 + s0 * -1, 1)>", source.Map.String())
	require.Equal(t, []string{"i", "n"}, lo.Map(source.Operands, func(v *ir.Value, _ int) string { return v.Name }))
}

func TestFoldKeepsValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, small := builder.New(diag.Pos{}), rapid.IntRange(-20, 20)
		x, y, n := &ir.Value{Type: ir.Index}, &ir.Value{Type: ir.Index}, small.Draw(t, "constant")
		values := []*ir.Value{x, y, b.TypedConst(n, ir.Index)}
		known := map[*ir.Value]int{x: small.Draw(t, "x"), y: small.Draw(t, "y"), values[2]: n}
		evaluate := func(a affine.Applied) int {
			inputs := lo.Map(a.Operands, func(v *ir.Value, _ int) int { return known[v] })
			return lo.Must(a.Map.Eval(inputs[:a.Map.Dims], inputs[a.Map.Dims:]))[0]
		}
		for range 12 {
			e, by := ir.Dim(0).Mul(ir.Const(small.Draw(t, "factor"))).Add(ir.Dim(1)), ir.Const(rapid.IntRange(1, 6).Draw(t, "divisor"))
			e = rapid.SampledFrom([]*ir.AffineExpr{e, e.FloorDiv(by), e.CeilDiv(by), e.Mod(by)}).Draw(t, "result")
			applied := affine.Applied{Map: ir.AffineMap{Dims: 2, Results: []*ir.AffineExpr{e}}, Operands: rapid.SliceOfN(rapid.SampledFrom(values), 2, 2).Draw(t, "operands")}
			op := b.Op(affine.Apply, nil, ir.Index)
			applied.Put(op)
			affine.Fold(op)
			known[op.Result()], values = evaluate(applied), append(values, op.Result())
			require.Equal(t, known[op.Result()], evaluate(affine.AppliedOf(op)))
		}
	})
}
