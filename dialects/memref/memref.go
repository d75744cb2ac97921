// Package memref is what DMA needs of MLIR's memrefs: tags, and views of buffers and of L1.
package memref

import (
	"errors"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row but View, which MLIR keeps in the dialect Builtin.
var (
	Dialect = &ir.Dialect{Name: "memref"}
	Builtin = &ir.Dialect{Name: "builtin"}
)

// WholeAttr marks the View of a whole buffer, wherever its pages are. Any other is of the core's own L1.
const WholeAttr = "tilewright.whole_buffer"

// Types holds every memref type.
var Types = ir.TypesLike[ir.MemRef]("a memref")

// The ops.
var (
	// Alloc makes the tags of DMAs, which take no memory on the chip.
	Alloc = Dialect.Define(ir.OpDef{
		Name: "alloc", Results: []ir.OperandDef{{Name: "memref", Types: Types}},
		Effect: ir.Reads, Print: printAlloc, Parse: parseAlloc, Segments: func(*ir.Op) []int { return []int{0, 0} },
	})
	// View reads an address as a memref.
	View = Builtin.Define(ir.OpDef{
		Name: "unrealized_conversion_cast", Operands: []ir.OperandDef{{Name: "address", Types: ir.AnyType}},
		Results: []ir.OperandDef{{Name: "memref", Types: ir.AnyType}},
		Effect:  ir.Pure, Print: ttkernel.Bitcast.Print, Parse: ttkernel.Bitcast.Parse,
	})
)

// The memory spaces.
var (
	DRAM = ir.Enum{Kind: "ttcore.memory_space", Case: "dram"}
	L1   = ir.Enum{Kind: "ttcore.memory_space", Case: "l1"}
)

var scalars = map[chip.Format]ir.Type{
	chip.BF16: ir.BF16, chip.F16: ir.F16, chip.F32: ir.F32, chip.Int32: ir.SI32, chip.UInt32: ir.UI32, chip.UInt16: ir.UI16, chip.UInt8: ir.UI8,
}

// Scalar is the type of one number, or nil for a format that exists only as tiles.
func Scalar(format chip.Format) ir.Type { return scalars[format] }

// TypeOf is a buffer as a memref: of numbers if it is row-major, and otherwise of tiles.
func TypeOf(buffer *launch.Buffer) ir.MemRef {
	dims, t := slices.Clone(buffer.PagedShape()), ir.MemRef{Element: Scalar(buffer.Format), Space: DRAM}
	if !buffer.RowMajor {
		t.Element = ttcore.Tile{Format: buffer.Format}
		for i := max(len(dims)-2, 0); i < len(dims); i++ {
			dims[i] = chip.TilesFor(dims[i])
		}
	}
	if buffer.Memory == launch.L1 {
		t.Space = L1
	}
	t.Shape = ir.NewShape(dims...)
	return t
}

// ElementBytes is the size of a memref's elements, if a DMA can find them.
func ElementBytes(t ir.MemRef) (int, error) {
	const mostElements = 1 << 31
	elements := 1.0 // a float, since the product may overflow
	for _, n := range t.Shape.Dims() {
		elements *= float64(max(n, 0))
	}
	tile, isTile := t.Element.(ttcore.Tile)
	switch bits := ir.Width(t.Element); {
	case t.Layout != nil || elements < 1 || elements >= mostElements:
		return 0, errors.New("must have a fixed shape of 1 to 2^31-1 elements, and no layout")
	case isTile:
		return tile.Format.TileBytes(), nil
	case bits == 0 || bits%8 != 0:
		return 0, errors.New("must hold 32x32 tiles, or numbers of whole bytes")
	default:
		return bits / 8, nil
	}
}

func printAlloc(p *ir.Printer, op *ir.Op) {
	p.Text("()")
	p.Attrs(" ", op)
	p.Text(" : " + op.Result().Type.String())
}

func parseAlloc(p *ir.Parser, op *ir.Op) {
	p.Expect("(", ")")
	p.Attrs(op)
	p.Expect(":")
	p.Result(op, p.Type())
}
