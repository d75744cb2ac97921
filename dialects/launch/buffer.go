package launch

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
)

// Role says who fills a buffer and who reads it.
type Role string

// The roles.
const (
	Input        Role = "input"        // from the caller, padded with zeros
	Output       Role = "output"       // to the caller
	Intermediate Role = "intermediate" // from one launch to another
	Constant     Role = "constant"     // from the program itself
)

// Memory is the kind of memory that a buffer is in.
type Memory string

// The kinds of memory.
const (
	DRAM Memory = ""
	L1   Memory = "l1"
)

// Buffer is an array on the device. Its pages are dealt round some [Banks], one at a time or in shards.
//
// A page is a tile: the last two dimensions are padded to whole tiles, and tiles follow
// each other in row-major order. In a RowMajor buffer, a page is a run of the last dimension,
// or the part of one that is in a shard.
type Buffer struct {
	Name     string
	Role     Role
	Format   chip.Format
	Shape    []int
	Layout   []int // the shape that it is paged in, if not Shape: the same elements in the same order
	RowMajor bool

	Memory   Memory
	Cores    chip.Set // in L1: one rectangle, or none for the whole grid
	ByColumn bool     // the cores are counted column by column
	Shard    []int    // the rows and columns of elements on each core; none if pages are dealt one at a time

	Data []byte // a Constant's pages, end to end
	Pos  diag.Pos
}

// PagedShape is the shape that the buffer is cut into pages by. Shards cut a row-major buffer's rows into one more dimension.
func (b *Buffer) PagedShape() []int {
	shape := lo.Ternary(b.Layout != nil, b.Layout, b.Shape)
	if pieces := b.piecesOfRow(); pieces > 1 {
		return slices.Concat(shape[:len(shape)-1], []int{pieces, b.Shard[1]})
	}
	return shape
}

func (b *Buffer) piecesOfRow() int {
	if !b.RowMajor || len(b.Shard) != 2 || b.Shard[1] < 1 {
		return 1
	}
	return max(b.Columns()/b.Shard[1], 1)
}

// Columns is the length of a whole row.
func (b *Buffer) Columns() int { return lo.LastOr(lo.Ternary(b.Layout != nil, b.Layout, b.Shape), 1) }

// Matrices views the buffer as count matrices of rows by cols. A vector is one row.
func (b *Buffer) Matrices() (count, rows, cols int) {
	count, rows, cols = 1, 1, 1
	for _, n := range b.PagedShape() {
		count, rows, cols = count*rows, cols, n
	}
	return count, rows, cols
}

// Elements is the number of elements, without padding.
func (b *Buffer) Elements() int {
	count, rows, cols := b.Matrices()
	return count * rows * cols
}

// PageMatrix views the pages as one matrix.
func (b *Buffer) PageMatrix() (rows, cols int) {
	count, rows, cols := b.Matrices()
	if b.RowMajor {
		return count * rows / b.piecesOfRow(), b.piecesOfRow()
	}
	return count * chip.TilesFor(rows), chip.TilesFor(cols)
}

// Pages is the number of pages.
func (b *Buffer) Pages() int {
	rows, cols := b.PageMatrix()
	return rows * cols
}

// PageSize is the bytes in a page. A row is padded to whole words, as Metalium demands.
func (b *Buffer) PageSize() int {
	if b.RowMajor {
		_, _, cols := b.Matrices()
		return chip.AlignUp(cols*b.Format.ElementBytes(), 4)
	}
	return b.Format.TileBytes()
}

// Size is the bytes in all pages.
func (b *Buffer) Size() int { return b.Pages() * b.PageSize() }
