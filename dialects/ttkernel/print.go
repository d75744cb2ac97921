package ttkernel

import "github.com/tilewright/tilewright/ir"

// DPrint prints from a kernel.
var DPrint = define(row{
	Name: "dprint", Operands: operands{variadic(anything("argv"))},
	Attrs:  attrs{attr("fmt", ir.Strings)},
	Syntax: "($fmt‹, $argv›)",
})
