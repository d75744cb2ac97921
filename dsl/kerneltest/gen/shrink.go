package gen

import (
	"cmp"
	"slices"

	"github.com/samber/lo"
)

// Shrink gives the simplest case that it can find, from this one, for which fails still holds. It calls fails at most tries times.
func Shrink(c *Case, tries int, fails func(*Case) bool) *Case {
	s := shrinker{best: c, fails: fails, tries: tries, seen: map[string]bool{c.Recipe: true}}
	for before := (*Case)(nil); s.best != before && len(c.choices) > 0; {
		before = s.best
		s.lowerEach()
		s.dropRuns()
	}
	return s.best
}

type shrinker struct {
	best  *Case
	fails func(*Case) bool
	tries int
	seen  map[string]bool
}

// near keeps the search from creeping down a choice of many options, such as a seed, one at a time.
const near = 8

// lowerEach tries simpler options for each choice but the first, which is the family.
func (s *shrinker) lowerEach() {
	for i := 1; i < len(s.best.choices); i++ {
		now := s.best.choices[i].index
		for _, index := range lo.Uniq([]int{0, 1, min(now/2, near), min(now-1, near)}) {
			lowered := slices.Clone(s.best.choices)
			if lowered[i].index = index; 0 <= index && index < now && s.try(lowered) {
				break
			}
		}
	}
}

// dropRuns takes out neighbouring choices together, which is how a statement or an operand goes.
func (s *shrinker) dropRuns() {
	for _, length := range []int{32, 16, 8, 4, 3, 2, 1} {
		for i := 1; i+length <= len(s.best.choices); {
			if !s.try(slices.Concat(s.best.choices[:i], s.best.choices[i+length:])) {
				i++
			}
		}
	}
}

func (s *shrinker) try(choices []choice) bool {
	if s.tries <= 0 {
		return false
	}
	c := replaying(recipeOf(choices)).replay()
	if s.seen[c.Recipe] || !simpler(c.choices, s.best.choices) {
		return false
	}
	s.seen[c.Recipe] = true
	if s.tries--; !s.fails(c) {
		return false
	}
	s.best = c
	return true
}

// simpler orders by how many choices are not the simplest, then by how far from it they are, then by how many there are.
func simpler(a, b []choice) bool {
	made := func(c choice) bool { return c.index != 0 }
	index := func(c choice) int { return c.index }
	return cmp.Or(lo.CountBy(a, made)-lo.CountBy(b, made), lo.SumBy(a, index)-lo.SumBy(b, index), len(a)-len(b)) < 0
}
