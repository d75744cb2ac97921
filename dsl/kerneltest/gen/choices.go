package gen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
)

// Source gives the numbers that steer a generator. A *rand.Rand is one.
type Source interface {
	// IntN is a number from 0 to n-1. Smaller numbers make simpler programs.
	IntN(n int) int
}

// choice is one decision of a generator: the index among its options, of which the first is the simplest.
type choice struct {
	name  string
	index int
	label func(index int) string
}

func (c choice) String() string { return c.name + "=" + c.label(c.index) }

// recipeOf leaves out the choices that a replay would make anyway: of each name, the simplest ones at the end.
func recipeOf(choices []choice) string {
	var words []string
	needed := map[string]bool{}
	for i, c := range slices.Backward(choices) {
		if c.index != 0 || needed[c.name] || i == 0 {
			words, needed[c.name] = append(words, c.String()), true
		}
	}
	slices.Reverse(words)
	return strings.Join(words, " ")
}

// chooser makes a generator's decisions, from a source or else from a recipe, and records them.
// A recipe's values are found by name, so that dropping one does not shift the meaning of all the rest.
type chooser struct {
	source Source
	size   int
	recipe map[string][]string
	misfit error // the first value of the recipe that was no option
	made   []choice
}

func replaying(recipe string) *chooser {
	c := &chooser{recipe: map[string][]string{}}
	for word := range strings.FieldsSeq(recipe) {
		name, value, _ := strings.Cut(word, "=")
		c.recipe[name] = append(c.recipe[name], value)
	}
	return c
}

// err says why a recipe was not followed to the letter.
func (c *chooser) err() error {
	for _, name := range slices.Sorted(maps.Keys(c.recipe)) {
		if left := c.recipe[name]; len(left) > 0 && c.misfit == nil {
			return fmt.Errorf("the recipe's program has no use for %s=%s", name, left[0])
		}
	}
	return c.misfit
}

// evenly draws one of the first n options.
func evenly(n int) func(Source) int { return func(source Source) int { return source.IntN(n) } }

// choose picks one of n options.
func (c *chooser) choose(name string, n int, draw func(Source) int, label func(int) string) int {
	index := 0
	if values := c.recipe[name]; len(values) > 0 {
		for index < n && label(index) != values[0] {
			index++
		}
		c.recipe[name] = values[1:]
		if index == n {
			index = 0
			c.misfit = cmp.Or(c.misfit, fmt.Errorf("in the recipe, %s cannot be %q: it goes from %s to %s", name, values[0], label(0), label(n-1)))
		}
	} else if c.source != nil && n > 1 {
		index = draw(c.source)
	}
	c.made = append(c.made, choice{name, index, label})
	return index
}

// between is any number from low to high.
func (c *chooser) between(name string, low, high int) int {
	return low + c.choose(name, high-low+1, evenly(high-low+1), func(i int) string { return strconv.Itoa(low + i) })
}

// seeds is the number of seeds.
const seeds = 1000

// seed is a number to draw data with.
func (c *chooser) seed(name string) uint64 { return uint64(c.between(name, 0, seeds-1)) }

// count is a number from low to high that makes the program larger, and so is held back by the size.
func (c *chooser) count(name string, low, high int) int {
	return low + c.choose(name, high-low+1, evenly(min(high-low, c.size)+1), func(i int) string { return strconv.Itoa(low + i) })
}

func (c *chooser) flag(name string) bool { return c.seldom(name, 2) }

// seldom holds one time in n.
func (c *chooser) seldom(name string, n int) bool {
	return c.yesOrNo(name, func(source Source) int { return source.IntN(n) / (n - 1) })
}

// another says whether a tree that has so many nodes gets one more. It mostly does, until it has so many for each step of size.
// Each node has its own yes, so that dropping a node's choices drops just that node.
func (c *chooser) another(name string, nodes, perSize, most int) bool {
	return nodes < most && c.yesOrNo(name, func(source Source) int { return lo.Ternary(nodes < perSize*c.size, min(source.IntN(3), 1), 0) })
}

func (c *chooser) yesOrNo(name string, draw func(Source) int) bool {
	return c.choose(name, 2, draw, func(i int) string { return [...]string{"no", "yes"}[i] }) == 1
}

func (c *chooser) oneOf(name string, options ...string) string { return pick(c, name, options...) }

// pick is one of the options, which recipes name as fmt prints them.
func pick[T any](c *chooser, name string, options ...T) T {
	return options[c.choose(name, len(options), evenly(len(options)), func(i int) string { return fmt.Sprint(options[i]) })]
}
