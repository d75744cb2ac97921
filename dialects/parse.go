package dialects

import (
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
)

// Parse reads MLIR text in any of the dialects, with the launch attributes of a saved program. Its error is a diag.List.
func Parse(source ir.Source) (*ir.Op, error) {
	module, err := ir.Parse(source, All()...)
	if err != nil {
		return nil, err
	}
	if err := launch.Decode(module); err != nil {
		if source.OwnPlaces {
			return nil, err
		}
		source.OwnPlaces = true // the fault is in the text, not in the Go code that it came from
		return Parse(source)
	}
	return module, nil
}
