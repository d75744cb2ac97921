package dialects

import (
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
)

// Parse reads MLIR text in any of the dialects, with the launch attributes of a saved program. Its error is a diag.List.
func Parse(source ir.Source) (*ir.Op, error) {
	module, err := ir.Parse(source, All()...)
	if err == nil {
		err = launch.Decode(module)
	}
	if err != nil {
		return nil, err
	}
	return module, nil
}
