// Package index is integer arithmetic on positions in tensors, kept in a simplest form.
//
// Each variable has a range, so a quotient or remainder can drop whatever cannot reach it. That is how
// a chain of reshapes and permutes turns out to move whole tiles, or whole rows of them.
package index

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// Expr is a constant plus multiples of atoms. The zero Expr is 0.
type Expr struct {
	constant int
	terms    []term // oldest atom first, so that a loop's invariant part is summed first
}

type term struct {
	atom  *atom
	times int
}

// atom is a variable, or a quotient or remainder that has no simpler form. It is never negative.
type atom struct {
	space     *Space
	id, max   int
	of        Expr
	by        int // 0 for a variable
	remainder bool
	newest    int // the id of the newest variable in it

	value *ir.Value
	block *ir.Block // where value is in scope; nil for a variable
}

// Space holds the variables of expressions that go together. The zero Space is ready for use.
type Space struct {
	atoms     int
	divisions map[string]*atom
}

// Var is a number from 0 up to count, which value holds on the device. With a nil value it serves only for analysis.
func (s *Space) Var(value *ir.Value, count int) Expr {
	if count == 1 {
		return Expr{}
	}
	s.atoms++
	return Expr{terms: []term{{&atom{space: s, id: s.atoms, newest: s.atoms, max: count - 1, value: value}, 1}}}
}

// Const is a number.
func Const(n int) Expr { return Expr{constant: n} }

// Constant is the expression's value, if it has only one.
func (e Expr) Constant() (int, bool) { return e.constant, len(e.terms) == 0 }

// IsZero reports whether the expression is always 0.
func (e Expr) IsZero() bool { return e.constant == 0 && len(e.terms) == 0 }

// Range is a lower and an upper bound.
func (e Expr) Range() (low, high int) {
	low, high = e.constant, e.constant
	for _, t := range e.terms {
		low, high = low+min(t.times, 0)*t.atom.max, high+max(t.times, 0)*t.atom.max
	}
	return low, high
}

// Uses reports whether the expression depends on any of some variables.
func (e Expr) Uses(vars ...Expr) bool {
	return slices.ContainsFunc(e.terms, func(t term) bool {
		return t.atom.of.Uses(vars...) || slices.ContainsFunc(vars, func(v Expr) bool { return v.times(t.atom) != 0 })
	})
}

func (e Expr) times(a *atom) int {
	if i := slices.IndexFunc(e.terms, func(t term) bool { return t.atom == a }); i >= 0 {
		return e.terms[i].times
	}
	return 0
}

// Plus is e + n.
func (e Expr) Plus(n int) Expr { return Expr{e.constant + n, e.terms} }

// Times is e * n.
func (e Expr) Times(n int) Expr { return Expr{}.plusTimes(e, n) }

// Add is e + other.
func (e Expr) Add(other Expr) Expr { return e.plusTimes(other, 1).rejoined() }

// Sub is e - other.
func (e Expr) Sub(other Expr) Expr { return e.plusTimes(other, -1).rejoined() }

func (e Expr) plusTimes(other Expr, n int) Expr {
	terms := slices.Clone(e.terms)
	for _, t := range other.terms {
		i, found := slices.BinarySearchFunc(terms, t.atom, func(t term, a *atom) int { return cmp.Or(t.atom.newest-a.newest, t.atom.id-a.id) })
		if !found {
			terms = slices.Insert(terms, i, term{atom: t.atom})
		}
		terms[i].times += t.times * n
	}
	return Expr{e.constant + other.constant*n, slices.DeleteFunc(terms, func(t term) bool { return t.times == 0 })}
}

// rejoined turns n*(x div n) + x mod n back into x.
func (e Expr) rejoined() Expr {
	for _, t := range e.terms {
		if a := t.atom; a.remainder {
			if quotient := a.space.divisions[key(a.of, a.by, false)]; e.times(quotient) == t.times*a.by {
				parts := single(quotient).Times(a.by).plusTimes(single(a), 1)
				return e.plusTimes(parts, -t.times).plusTimes(a.of, t.times).rejoined()
			}
		}
	}
	return e
}

func single(a *atom) Expr { return Expr{terms: []term{{a, 1}}} }

// Div is e / n, rounded down.
func (e Expr) Div(n int) Expr { quotient, _ := e.DivMod(n); return quotient }

// Mod is what Div leaves, from 0 up to n.
func (e Expr) Mod(n int) Expr { _, remainder := e.DivMod(n); return remainder }

// DivMod is Div and Mod together. n must be positive.
func (e Expr) DivMod(n int) (quotient, remainder Expr) {
	whole, rest := e.split(n)
	_, high := rest.Range()
	if high < n {
		return whole, rest
	}
	// With rest = g*coarse + fine, where fine < g and g divides n, fine has no part in the quotient.
	g := n
	for _, t := range slices.SortedFunc(slices.Values(rest.terms), func(a, b term) int { return b.times - a.times }) {
		if g = gcd(g, t.times); g == 1 {
			break
		}
		if coarse, fine := rest.split(g); fine.isBelow(g) {
			quotient, remainder = coarse.DivMod(n / g)
			return whole.Add(quotient), remainder.Times(g).Add(fine)
		}
	}
	return whole.Add(divided(rest, n, false, high/n)), divided(rest, n, true, n-1)
}

func (e Expr) isBelow(n int) bool { _, high := e.Range(); return high < n }

// split gives e as n*whole + rest, where rest's numbers are all from 0 up to n.
func (e Expr) split(n int) (whole, rest Expr) {
	whole.constant, rest.constant = floorDivMod(e.constant, n)
	for _, t := range e.terms {
		quotient, remainder := floorDivMod(t.times, n)
		if quotient != 0 {
			whole.terms = append(whole.terms, term{t.atom, quotient})
		}
		if remainder != 0 {
			rest.terms = append(rest.terms, term{t.atom, remainder})
		}
	}
	return whole, rest
}

func floorDivMod(x, n int) (quotient, remainder int) {
	remainder = (x%n + n) % n
	return (x - remainder) / n, remainder
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func key(e Expr, by int, remainder bool) string {
	numbers := []int{by, e.constant}
	for _, t := range e.terms {
		numbers = append(numbers, t.atom.id, t.times)
	}
	return fmt.Sprint(remainder, numbers)
}

func divided(e Expr, by int, remainder bool, high int) Expr {
	last := e.terms[len(e.terms)-1].atom
	s, name := last.space, key(e, by, remainder)
	if s.divisions == nil {
		s.divisions = map[string]*atom{}
	}
	if s.divisions[name] == nil {
		s.atoms++
		s.divisions[name] = &atom{space: s, id: s.atoms, newest: last.newest, max: high, of: e, by: by, remainder: remainder}
	}
	return single(s.divisions[name])
}

// Emit computes the expression on the device.
func (e Expr) Emit(b *builder.Builder) *ir.Value {
	var sum *ir.Value
	if e.constant != 0 || len(e.terms) == 0 {
		sum = b.Const(e.constant)
	}
	for _, t := range e.terms {
		v := t.atom.emit(b)
		if t.times != 1 {
			v = b.Mul(v, b.Const(t.times))
		}
		if sum != nil {
			v = b.Add(sum, v)
		}
		sum = v
	}
	return sum
}

func (a *atom) emit(b *builder.Builder) *ir.Value {
	if a.by == 0 || b.IsOpen(a.block) {
		return a.value
	}
	def, by := arith.DivUI, a.by
	switch isPowerOfTwo := by&(by-1) == 0; {
	case isPowerOfTwo && a.remainder:
		def, by = arith.AndI, by-1
	case isPowerOfTwo:
		def, by = arith.ShRUI, bits.TrailingZeros(uint(by))
	case a.remainder:
		def = arith.RemUI
	}
	a.value, a.block = b.Binary(def, a.of.Emit(b), b.Const(by)), b.Block()
	return a.value
}
