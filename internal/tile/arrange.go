package tile

import (
	"math"
	"unsafe"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// The parts of a Tile.
type (
	faceRow = [chip.FaceSide]uint32
	face    = [chip.FaceSide]faceRow
)

func (t *Tile) faces() *[4]face { return (*[4]face)(unsafe.Pointer(t)) }

// Transpose moves a tile into DST with its rows as columns.
func (e *Engine) Transpose(dst *Tile, page Page) {
	page.Exact = false // only a source register can turn it
	e.Copy(&e.srcA, page)
	dst.transposeOf(&e.srcA)
}

// MatmulTransposed adds the product of left and the transpose of right to dst.
func (e *Engine) MatmulTransposed(dst *Tile, left, right Page) {
	e.Unpack(&e.srcB, right)
	e.srcA.transposeOf(&e.srcB)
	e.Unpack(&e.srcB, left)
	e.MatmulTiles(dst, &e.srcB, &e.srcA)
}

func (t *Tile) transposeOf(from *Tile) {
	for i, j := range [...]int{0, 2, 1, 3} {
		transposeFace(&t.faces()[i], &from.faces()[j])
	}
}

func transposeFace(f, from *face) {
	if vector.Enabled {
		vector.TransposeFace(f, from)
		return
	}
	for i := range f {
		for j := range f[i] {
			f[i][j] = from[j][i]
		}
	}
}

// Tilize moves a tile into DST from 32 rows that lie one after another, and are so many tiles long.
func (e *Engine) Tilize(dst *Tile, rows Page, width, index int) {
	page := e.stage(rows)
	gathering.move(page, rows, width, index)
	e.Copy(dst, page)
}

// Untilize packs a tile into its place in 32 such rows.
func (e *Engine) Untilize(rows Page, dst *Tile, width, index int) {
	page := e.stage(rows)
	e.Pack(page, dst)
	scattering.move(page, rows, width, index)
}

// stage is a spare page of the same kind as another. It lies in SrcB, which neither a copy nor the packer uses.
func (e *Engine) stage(like Page) Page {
	like.Bytes = View[byte](e.srcB[:])[:like.Format.TileBytes()]
	return like
}

// direction is a way between a page and its place in some rows.
type direction struct {
	bySize [5]func(tiled, flat []byte, stride int)
	run    func(tiled, flat []byte)
}

var (
	gathering  = direction{[...]func(_, _ []byte, _ int){1: vector.Gather1, 2: vector.Gather2, 4: vector.Gather4}, func(tiled, flat []byte) { copy(tiled, flat) }}
	scattering = direction{[...]func(_, _ []byte, _ int){1: vector.Scatter1, 2: vector.Scatter2, 4: vector.Scatter4}, func(tiled, flat []byte) { copy(flat, tiled) }}
)

func (d *direction) move(page, rows Page, width, index int) {
	size := page.Format.ElementBytes()
	flat, stride := rows.Bytes[index*chip.TileSide*size:], width*chip.TileSide*size
	if vector.Enabled {
		d.bySize[size](page.Bytes, flat, stride)
		return
	}
	for row := range chip.TileSide {
		for col := 0; col < chip.TileSide; col += chip.FaceSide {
			d.run(page.Bytes[Index(row, col)*size:][:chip.FaceSide*size], flat[row*stride+col*size:][:chip.FaceSide*size])
		}
	}
}

// WritePattern fills a page of f32, bf16 or int32 with small whole numbers.
func WritePattern(page Page, valueAt func(row, col int) int) {
	for row := range chip.TileSide {
		for col := range chip.TileSide {
			switch i, n := Index(row, col), valueAt(row, col); page.Format {
			case chip.F32:
				View[float32](page.Bytes)[i] = float32(n)
			case chip.BF16:
				View[uint16](page.Bytes)[i] = uint16(math.Float32bits(float32(n)) >> 16)
			default:
				View[int32](page.Bytes)[i] = int32(n)
			}
		}
	}
}
