package verify_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/verify"
)

func TestOpsNamesTheRuleAndTheLine(t *testing.T) {
	const text = `%outside = arith.constant 1 : i32
func.func @kernel() attributes {ttkernel.thread = #ttkernel.thread<noc>} {
  %0 = arith.constant 0 : i32
  %1 = arith.addi %0, %0 : i32
  scf.for %i = %0 to %1 step %1 : i32 {
    %2 = arith.muli %i, %1 : i32
  }
  %3 = arith.subi %0, %1 : i32
  return
}`
	for name, c := range map[string]struct {
		rule   diag.Rule
		line   int
		damage func(outside, function *ir.Op, ops []*ir.Op)
	}{
		"use before definition":  {diag.OutOfScope, 4, func(_, _ *ir.Op, ops []*ir.Op) { ops[1].Operands[0] = ops[3].Result() }},
		"use of its own result":  {diag.OutOfScope, 4, func(_, _ *ir.Op, ops []*ir.Op) { ops[1].Operands[0] = ops[1].Result() }},
		"use after the region":   {diag.OutOfScope, 8, func(_, _ *ir.Op, ops []*ir.Op) { ops[3].Operands[0] = ops[2].Body().Ops[0].Result() }},
		"counter after its loop": {diag.OutOfScope, 8, func(_, _ *ir.Op, ops []*ir.Op) { ops[3].Operands[0] = ops[2].Body().Args[0] }},
		"use from the module":    {diag.OutOfScope, 8, func(outside, _ *ir.Op, ops []*ir.Op) { ops[3].Operands[0] = outside.Result() }},
		"wrong type":             {diag.MalformedOp, 8, func(_, _ *ir.Op, ops []*ir.Op) { ops[3].Result().Type = ir.Index }},
		"no terminator":          {diag.MalformedOp, 5, func(_, _ *ir.Op, ops []*ir.Op) { ops[2].Body().Ops = ops[2].Body().Ops[:1] }},
		"module in a function":   {diag.MalformedOp, 8, func(_, _ *ir.Op, ops []*ir.Op) { ops[3] = ir.NewModule(ops[3].Pos) }},
		"unknown thread":         {diag.MalformedOp, 2, func(_, function *ir.Op, _ []*ir.Op) { function.Attrs.Set("ttkernel.thread", ir.String("noc")) }},
	} {
		t.Run(name, func(t *testing.T) {
			module, err := dialects.Parse(ir.Source{Name: "k.mlir", Text: text})
			require.NoError(t, err)
			require.Empty(t, verify.Ops(module))

			function := module.Body().Last()
			c.damage(module.Body().Ops[0], function, function.Body().Ops)
			faults := verify.Ops(module)
			require.Len(t, faults, 1)
			require.Equal(t, c.rule, faults[0].Rule)
			require.Equal(t, c.line, faults[0].Pos.Place().Line)
		})
	}
}
