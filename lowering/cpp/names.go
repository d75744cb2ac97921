package cpp

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

const keywords = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept
	const consteval constexpr constinit continue decltype default delete do double else enum explicit export extern false float for
	friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public
	register requires return short signed sizeof static struct switch template this throw true try typedef typeid typename typeof
	union unsigned using virtual void volatile while xor xor_eq std tw ckernel errno assert stdin stdout stderr linux unix`

// taken are the keywords, and the words that Metalium's functions begin with.
var taken = sync.OnceValues(func() (words, functions map[string]bool) {
	return lo.SliceToMap(strings.Fields(keywords), func(word string) (string, bool) { return word, true }),
		lo.SliceToMap(ttkernel.Dialect.Ops, func(def *ir.OpDef) (string, bool) { return def.Mnemonic(), true })
})

// reserved reports whether a variable of this name could collide with C++, with our own v1, v2 and so on,
// or with what Metalium defines: its macros have capitals, and its functions look like the ops.
func reserved(name string) bool {
	words, functions := taken()
	for end := range len(name) + 1 {
		if (end == len(name) || name[end] == '_') && functions[name[:end]] {
			return true
		}
	}
	isPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return words[name] || name != strings.ToLower(name) || name != "v" && strings.TrimRight(name, "0123456789") == "v" ||
		strings.HasSuffix(name, "_t") || strings.HasSuffix(name, "_cast") ||
		slices.ContainsFunc([]string{"noc_", "get_", "tt_", "mm_", "static_", "thread_", "co_"}, isPrefix)
}

// namer gives distinct names that are safe in a kernel.
type namer struct {
	unique   ir.Namer
	nameless int
}

func (n *namer) name(hint string) string {
	if hint == "" { // no hint becomes this, so there is no need to remember it
		n.nameless++
		return "v" + strconv.Itoa(n.nameless)
	}
	if hint = ir.Identifier(hint); reserved(hint) {
		hint = "my_" + strings.ToLower(hint) + "_v"
	}
	return n.unique.Name(hint)
}
