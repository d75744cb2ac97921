// Package ttcore is the part of tt-mlir's core dialect that says which chip a module is for, and its tile type.
package ttcore

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "ttcore"}

// DataTypes enumerates the number formats. The cases that we have are named as chip.Format prints.
var DataTypes = ir.Enums("ttcore.supportedDataTypes",
	"f32", "f16", "bf16", "bfp_f8", "bfp_bf8", "bfp_f4", "bfp_bf4", "bfp_f2", "bfp_bf2", "u32", "u16", "u8", "si32", "i1")

// DataType is a format as an attribute.
func DataType(f chip.Format) ir.Enum { return DataTypes.Case(f.String()) }

// Tile is the type of a 32x32 tile.
type Tile struct{ Format chip.Format }

// IsType marks an ir.Type.
func (Tile) IsType()          {}
func (t Tile) String() string { return "!ttcore.tile<32x32, " + t.Format.String() + ">" }
