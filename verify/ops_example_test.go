package verify_test

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/verify"
)

func ExampleOps() {
	module := lo.Must(dialects.Parse(ir.Source{Name: "reader.mlir", Text: `
func.func @reader() attributes {ttkernel.thread = #ttkernel.thread<noc>} {
  ttkernel.tile_regs_acquire() : () -> ()
  return
}`}))
	for _, fault := range verify.Ops(module) {
		fmt.Println(fault.Pos, fault.Rule)
	}
	// Output: reader.mlir:3:3 wrong-thread
}
