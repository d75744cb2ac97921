package machine

import (
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	for _, f := range sfpu.Functions {
		define(table{f.Row: compileElementwise})
	}
}

func compileElementwise(c *compiler, op *ir.Op) {
	f := sfpu.Of(op)
	slots := len(op.Operands) - len(f.Scalars)
	onTiles(func(o operands) {
		var scalars [2]uint32
		for i := range f.Scalars {
			scalars[i] = o.param(slots + i)
		}
		f.Apply(o.Mode, o.dst[slots-1], o.dst[:f.Inputs], scalars[:len(f.Scalars)])
	})(c, op)
}
