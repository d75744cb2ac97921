package machine

import (
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	for _, f := range sfpu.Functions {
		define(table{f.Row: compileElementwise})
	}
	define(table{ttkernel.TypecastTile: compileTypecast, arith.Bitcast: compileCast})
}

func compileTypecast(c *compiler, op *ir.Op) {
	from, to := ttkernel.CastFormats(op)
	cast := sfpu.Casts[sfpu.Cast{From: from, To: to}]
	if cast == nil {
		c.refuse(op, "the chip has no typecast to %s", op.TextAttr("out_dtype"))
		return
	}
	onTiles(func(o operands) { cast.Apply(o.Mode, o.dst[0], o.dst[:1], nil) })(c, op)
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
