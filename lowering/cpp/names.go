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

// namer gives names that are safe in a kernel, and that hide no other.
type namer struct {
	families map[string]*family // by stem
	given    []*family          // for each name in scope
	nameless int
}

// family is a name and those made from it with a number: tile, tile_2, tile_3.
type family struct {
	stem    string
	inScope int
}

func (n *namer) name(hint string) string {
	if hint == "" {
		n.nameless++
		return "v" + strconv.Itoa(n.nameless)
	}
	f := n.family(hint)
	n.given = append(n.given, f)
	if f.inScope++; f.inScope == 1 {
		return f.stem
	}
	return f.stem + "_" + strconv.Itoa(f.inScope)
}

// family drops a hint's own number, so that no two families can give one name.
func (n *namer) family(hint string) *family {
	stem := ir.Identifier(hint)
	for numbered := true; numbered; {
		var shorter string
		if shorter, numbered = strings.CutSuffix(strings.TrimRight(stem, "0123456789"), "_"); numbered {
			stem = shorter
		}
	}
	if n.families[stem] == nil && reserved(stem) {
		stem = "my_" + strings.ToLower(stem) + "_v"
	}
	if n.families[stem] == nil {
		n.families[stem] = &family{stem: stem}
	}
	return n.families[stem]
}

// scope returns a mark for leave.
func (n *namer) scope() int { return len(n.given) }

// leave frees the names given since the mark.
func (n *namer) leave(mark int) {
	for _, f := range n.given[mark:] {
		f.inScope--
	}
	n.given = n.given[:mark]
}
