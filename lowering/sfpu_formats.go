package lowering

import (
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/internal/tile"
)

// nameSFPUFormats corrects the formats that ops were traced with before DST's width was chosen.
// Our C++ does without them, but tt-mlir's goes by them.
func nameSFPUFormats(f formats) {
	mode := tile.Mode{WideDST: f.WideDST, Half: f.launch.Half(f.Kernel)}
	for op := range f.Func.Walk() {
		if function := sfpu.Of(op); function != nil {
			function.NameFormat(op, mode)
		}
	}
}
