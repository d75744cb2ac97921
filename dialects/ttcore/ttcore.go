// Package ttcore is the part of tt-mlir's core dialect that says which chip a module is for, and its tile type.
package ttcore

import (
	"fmt"
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{
	Name:  "ttcore",
	Types: map[string]func(*ir.Parser) ir.Type{"tile": parseTile},
	Attrs: map[string]func(*ir.Parser) ir.Attr{"system_desc": parseSystemDesc, "device": parseDevice},
}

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

// parseTile keeps a tile of another size or format as its text.
func parseTile(p *ir.Parser) ir.Type {
	text := strings.ReplaceAll(strings.Trim(p.Parameters(), "<>"), " ", "")
	size, name, _ := strings.Cut(text, ",")
	if format, ok := chip.FormatNamed(name); ok && size == "32x32" {
		return Tile{format}
	}
	var rows, cols int
	if _, err := fmt.Sscanf(size, "%dx%d", &rows, &cols); err != nil || !DataTypes.Contains(DataTypes.Case(name)) {
		p.Failf("the tile type before this needs a size and a format, as in !ttcore.tile<32x32, bf16>")
	}
	return ir.Named(fmt.Sprintf("!ttcore.tile<%dx%d, %s>", rows, cols, name))
}
