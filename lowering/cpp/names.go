package cpp

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

var keywords = strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept
	const consteval constexpr constinit continue decltype default delete do double else enum explicit export extern false float for
	friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public
	register requires return short signed sizeof static struct switch template this throw true try typedef typeid typename typeof
	union unsigned using virtual void volatile while xor xor_eq std tw ckernel errno assert stdin stdout stderr linux unix`)

// reserved reports whether a variable of this name could collide with C++, or with what Metalium defines:
// its macros have capitals, and its functions look like the ops.
func reserved(name string) bool {
	isPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.Contains(keywords, name) || name != strings.ToLower(name) ||
		strings.HasSuffix(name, "_t") || strings.HasSuffix(name, "_cast") ||
		slices.ContainsFunc([]string{"noc_", "get_", "tt_", "mm_", "static_", "thread_", "co_"}, isPrefix) ||
		strings.Contains(name, "_") && lo.ContainsBy(ttkernel.Dialect.Ops, func(def *ir.OpDef) bool { return isPrefix(def.Mnemonic()) })
}
