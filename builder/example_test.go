package builder_test

import (
	"fmt"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/ir"
)

func ExampleBuilder_Range() {
	b := builder.New(diag.Pos{})
	b.Range(b.Const(4), func(i *ir.Value) { b.ExpTile(builder.Named("slot", i)) })
	b.Op(fn.Return, nil)
	fmt.Print(fn.New("kernel", diag.Pos{}, b.Body()))
	// Output:
	// func.func @kernel() {
	//   %0 = arith.constant 4 : i32
	//   %1 = arith.constant 0 : i32
	//   %2 = arith.constant 1 : i32
	//   scf.for %slot = %1 to %0 step %2 : i32 {
	//     ttkernel.exp_tile(%slot) : (i32) -> ()
	//   }
	//   func.return
	// }
}
