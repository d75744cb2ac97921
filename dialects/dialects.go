// Package dialects lists the tables of ops. Each is a package beneath this one.
package dialects

import (
	"github.com/tilewright/tilewright/dialects/affine"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/emitc"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/memref"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/tiles"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// All is every dialect.
func All() []*ir.Dialect {
	return []*ir.Dialect{affine.Dialect, memref.Builtin, memref.Dialect, arith.Dialect, emitc.Dialect, fn.Dialect, scf.Dialect, tiles.Dialect, ttcore.Dialect, ttir.Dialect, ttkernel.Dialect}
}
