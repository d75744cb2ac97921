package machine

import (
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
)

func init() {
	define(table{
		ttkernel.ExpTile: onTiles(func(o operands) { sfpu.Exp(o.Mode, o.dst[0]) }),
	})
}
