// Package lowering holds the passes that take traced IR to the IR that is verified, simulated and printed as C++.
package lowering

import (
	"iter"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/ir"
)

// Pass rewrites a module whose ops agree with their rows, in place.
type Pass struct {
	Name     string
	Optional bool // it only makes the program smaller or faster
	Run      func(module *ir.Op) diag.List
}

// Passes is the pipeline, in order. Running it on its own output changes nothing.
func Passes() []Pass {
	return []Pass{
		{Name: "choose-dst", Run: onFormats(chooseDST)},
		{Name: "affine", Run: lowerAffine},
		{Name: "tile-expressions", Run: lowerTileExpressions},
		{Name: "check-formats", Run: onFormats(checkOperands)}, // before any optional pass, since it decides results
		{Name: "fold", Optional: true, Run: fold},
		{Name: "hoist-invariants", Optional: true, Run: onFunctions(hoistInvariants)},
		{Name: "share-values", Optional: true, Run: onFunctions(shareCommonValues)},
		{Name: "drop-idle-barriers", Optional: true, Run: onFunctions(dropIdleBarriers)},
		{Name: "ready-other-noc", Run: onFunctions(readyOtherNoC)},
		{Name: "name-sfpu-formats", Run: onFormats(nameSFPUFormats)},
		{Name: "insert-inits", Run: onFunctions(insertInits)},
		{Name: "complete-formats", Run: onFormats(completeFormats)},
		{Name: "guard-addresses", Run: guardAddresses},
		{Name: "fold-again", Optional: true, Run: fold},
		{Name: "dead-code", Optional: true, Run: onFunctions(removeDeadCode)},
	}
}

func functions(module *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for _, op := range module.Body().Ops {
			if op.Def == fn.Func && !yield(op) {
				return
			}
		}
	}
}

// onFunctions makes a pass of a rewrite that cannot fail.
func onFunctions(rewrite func(function *ir.Op)) func(*ir.Op) diag.List {
	return func(module *ir.Op) diag.List {
		for function := range functions(module) {
			rewrite(function)
		}
		return nil
	}
}
