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

// InputNames names a graph's arguments. Those that it does not name are input0, input1 and so on.
func InputNames(graph *ir.Op) []string {
	return names(graph.Attr(InputsAttr), "input", len(graph.Body().Args))
}

// OutputNames names a graph's results. Those that it does not name are output0, output1 and so on.
func OutputNames(graph *ir.Op) []string {
	return names(graph.Attr(OutputsAttr), "output", len(graph.Body().Last().Operands))
}

func names(attr ir.Attr, stem string, count int) []string {
	given, _ := attr.(ir.Array)
	return lo.Times(count, func(i int) string {
		if name, ok := lo.NthOrEmpty(given, i).(ir.String); ok {
			return string(name)
		}
		return fmt.Sprint(stem, i)
	})
}
