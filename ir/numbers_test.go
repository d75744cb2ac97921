package ir_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/ir"
)

func parseAttr(t *testing.T, attr ir.Attr) ir.Attr {
	t.Helper()
	module, err := parse("module attributes {t.a = " + attr.String() + "} {}")
	require.NoError(t, err)
	return module.Attr("t.a")
}

func TestFloatsKeepEveryBitThroughText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, kind := range []ir.Type{ir.F16, ir.BF16, ir.F32, ir.F64} {
		top := uint64(1) << (ir.Width(kind) - 1)
		infinity := ir.Float{Value: math.Inf(1), Type: kind}.Bits()
		patterns := append(lo.Times(3000, func(int) uint64 { return random.Uint64() & (top - 1 | top) }), 0, 1, top, infinity, infinity-1, infinity+1, top-1|top)
		floats := ir.Array(lo.Map(patterns, func(bits uint64, _ int) ir.Attr { return ir.FloatOfBits(bits, kind) }))
		require.Equal(t, patterns, lo.Map(parseAttr(t, floats).(ir.Array), func(a ir.Attr, _ int) uint64 { return a.(ir.Float).Bits() }), kind)
	}
}

func TestShortFloatsRoundToNearestEven(t *testing.T) {
	for want, x := range map[uint64]ir.Float{
		0x3f80: {Value: 1 + 0x1p-8, Type: ir.BF16}, 0x3f82: {Value: 1 + 0x3p-8, Type: ir.BF16},
		0x7bff: {Value: 65519, Type: ir.F16}, 0x7c00: {Value: 65520, Type: ir.F16}, 0x8002: {Value: -0x3p-25, Type: ir.F16},
	} {
		require.Equal(t, want, x.Bits(), x.Value)
	}
}

// Folding and printing must not change what an affine expression gives.
func TestAffineExpressionsKeepTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	dims, symbols := []int{-7, 12}, []int{5}
	var grow func(depth int) (*ir.AffineExpr, float64)
	grow = func(depth int) (*ir.AffineExpr, float64) {
		if n := random.IntN(9) - 4; depth == 0 {
			i := random.IntN(4)
			return []*ir.AffineExpr{ir.Dim(0), ir.Dim(1), ir.Sym(0), ir.Const(n)}[i], float64([]int{dims[0], dims[1], symbols[0], n}[i])
		}
		left, x := grow(depth - 1)
		right, y := grow(random.IntN(depth))
		n := 1 + random.IntN(4)
		by := float64(n)
		i := random.IntN(6)
		return []*ir.AffineExpr{left.Add(right), left.Sub(right), left.Mul(ir.Const(n - 2)), left.FloorDiv(ir.Const(n)), left.CeilDiv(ir.Const(n)), left.Mod(ir.Const(n))}[i],
			[]float64{x + y, x - y, x * (by - 2), math.Floor(x / by), math.Ceil(x / by), x - by*math.Floor(x/by)}[i]
	}
	for range 500 {
		e, want := grow(4)
		m := ir.AffineMap{Dims: 2, Symbols: 1, Results: []*ir.AffineExpr{e}}
		for _, m := range []ir.AffineMap{m, parseAttr(t, m).(ir.AffineMap)} {
			got, _ := m.Eval(dims, symbols)
			require.Equal(t, []int{int(want)}, got, m.String())
		}
		folded, isConstant := e.Substitute([]*ir.AffineExpr{ir.Const(dims[0]), ir.Const(dims[1])}, []*ir.AffineExpr{ir.Const(symbols[0])}).Constant()
		require.True(t, isConstant)
		require.Equal(t, int(want), folded)
	}
}
