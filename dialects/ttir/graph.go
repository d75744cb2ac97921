package ttir

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/ir"
)

// The attributes of a graph's function. Each may be left out.
const (
	InputsAttr   = "tilewright.inputs"   // a name for each argument
	OutputsAttr  = "tilewright.outputs"  // a name for each result
	FidelityAttr = "tilewright.fidelity" // a chip.Fidelity
)

// Graphs lists the functions of a module that work on tensors.
func Graphs(module *ir.Op) []*ir.Op {
	return lo.Filter(module.Body().Ops, func(op *ir.Op, _ int) bool {
		signature, _ := op.Attr("function_type").(ir.FunctionType)
		return op.Def == fn.Func && slices.ContainsFunc(slices.Concat(signature.Inputs, signature.Results), func(t ir.Type) bool {
			_, ok := t.(ir.Tensor)
			return ok
		})
	})
}

// InputNames names a graph's arguments. Without our attribute it takes tt-mlir's ttir.name, or else input0, input1 and so on.
func InputNames(graph *ir.Op) []string {
	return names(graph.Attr(InputsAttr), graph.Attr("arg_attrs"), "input", len(graph.Body().Args))
}

// OutputNames likewise names a graph's results.
func OutputNames(graph *ir.Op) []string {
	return names(graph.Attr(OutputsAttr), graph.Attr("res_attrs"), "output", len(graph.Body().Last().Operands))
}

func names(ours, theirs ir.Attr, stem string, count int) []string {
	given, _ := ours.(ir.Array)
	dicts, _ := theirs.(ir.Array)
	return lo.Times(count, func(i int) string {
		name, _ := lo.NthOrEmpty(given, i).(ir.String)
		dict, _ := lo.NthOrEmpty(dicts, i).(ir.Dict)
		theirName, _ := dict.Get("ttir.name").(ir.String)
		return lo.CoalesceOrEmpty(string(name), string(theirName), fmt.Sprint(stem, i))
	})
}
