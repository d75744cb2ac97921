package builder

import (
	"fmt"

	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// RowsOf is a CB's handle with the type that tt-mlir wants on the row-major side of a tilize or an untilize.
func (k *Kernel) RowsOf(index int) *ir.Value {
	handle, name := k.CB(index), fmt.Sprint("cb", index, "_rows")
	bytes := ttkernel.CB{Elements: k.Launch().CBOn(k.Spec.Cores, index).Size(), Element: ir.I8}
	if handle.Type == bytes {
		return handle
	}
	return k.once(name, name, func() *ir.Value { return k.GetCompileTimeArgVal(handle.Op.Attr("arg_index"), bytes) })
}
