package lowering_test

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering"
)

func ExamplePasses() {
	module := lo.Must(dialects.Parse(ir.Source{Name: "kernel.mlir", Text: `
func.func @kernel() attributes {ttkernel.thread = #ttkernel.thread<compute>} {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  ttkernel.exp_tile(%two) : (i32) -> ()
  return
}`}))
	for _, pass := range lowering.Passes() {
		lo.Must0(pass.Run(module).Err())
	}
	fmt.Print(module)
	// Output:
	// module {
	//   func.func @kernel() attributes {ttkernel.thread = #ttkernel.thread<compute>} {
	//     %0 = arith.constant 2 : i32
	//     ttkernel.exp_tile(%0) : (i32) -> ()
	//     func.return
	//   }
	// }
}
