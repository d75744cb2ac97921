package index

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// valueAt evaluates with the device's arithmetic, which divides only what is not negative.
func valueAt(t *testing.T, e Expr, vars map[*atom]int) int {
	sum := e.constant
	for _, term := range e.terms {
		a, value := term.atom, vars[term.atom]
		if a.by != 0 {
			dividend := valueAt(t, a.of, vars)
			require.GreaterOrEqual(t, dividend, 0)
			if value = dividend / a.by; a.remainder {
				value = dividend % a.by
			}
		}
		sum += term.times * value
	}
	return sum
}

func TestSimplifyingKeepsValuesRangesAndSlopes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := []int{1, 2, 3, 4, 6, 7, 8, 12, 16, 32, 48}
	size := func() int { return sizes[random.IntN(len(sizes))] }
	for range 1000 {
		var space Space
		var exprs []Expr
		var values []int
		vars := map[*atom]int{}
		for range 3 {
			count := size() + 1
			v := space.Var(nil, count)
			vars[v.terms[0].atom] = random.IntN(count)
			exprs, values = append(exprs, v), append(values, vars[v.terms[0].atom])
		}
		for range 6 {
			i, j, n, shift := random.IntN(len(exprs)), random.IntN(len(exprs)), size(), size()-8
			times := size() - 2
			quotient, remainder := exprs[i].Times(times).Add(exprs[j]).Plus(shift).DivMod(n)
			wantQuotient, wantRemainder := floorDivMod(values[i]*times+values[j]+shift, n)
			exprs = append(exprs, quotient, remainder, quotient.Times(n).Add(remainder))
			values = append(values, wantQuotient, wantRemainder, wantQuotient*n+wantRemainder)
		}
		for i, e := range exprs {
			low, high := e.Range()
			require.Equal(t, values[i], valueAt(t, e, vars))
			require.True(t, low <= values[i] && values[i] <= high)
		}

		e, variable := exprs[len(exprs)-2-random.IntN(2)], exprs[0].terms[0].atom
		before, room := valueAt(t, e, vars), variable.max-vars[variable]
		for _, r := range e.Rooms(exprs[0]) {
			room = min(room, valueAt(t, r, vars))
		}
		vars[variable] += room
		require.Equal(t, before+room*e.Slope(exprs[0]), valueAt(t, e, vars))
	}
}

func TestATileOfAHeadIsATile(t *testing.T) {
	var space Space
	tile, col := space.Var(nil, 24), space.Var(nil, 32)
	head, inHead := tile.Times(32).Add(col).DivMod(64)
	require.True(t, head.Equal(tile.Div(2)))
	require.True(t, inHead.Mod(32).Equal(col))
	require.False(t, inHead.Div(32).Uses(col))
}
