package diag_test

import (
	"errors"
	"fmt"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
)

func ExampleDiagnostic() {
	p := dsl.NewProgram("stuck", dsl.Wormhole)
	cores := p.On(dsl.Grid(4, 2))
	cores.CB(0, dsl.BF16, 2)
	cores.Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) { kernel.CB(0).WaitFront(1).PopFront(1) })

	_, err := p.Build()
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		fmt.Println(fault.Rule, "at line", fault.Pos.Place().Line, "in the", fault.Thread, "of", diag.NameCores(fault.Cores))
		fmt.Println(fault.Related[0].Message)
	}
	// Output:
	// deadlock at line 15 in the writer of cores (0,0)-(3,1)
	// no kernel on this core pushes it
}
