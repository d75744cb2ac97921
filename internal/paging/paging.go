// Package paging converts between the host's row-major arrays and the pages of a buffer.
package paging

import (
	"encoding/binary"
	"math"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/tile"
)

// Elements are the values of an array: Ints for an integer format, and Floats for any other.
type Elements struct {
	Floats []float32
	Ints   []uint32 // two's complement
}

// Encode gives the buffer's pages end to end, padded with zeros. It rounds to nearest, ties to even.
func Encode(buffer *launch.Buffer, elements Elements) []byte {
	pages := make([]byte, buffer.Size())
	forEach(buffer, func(element, offset int) {
		bits := math.Float32bits(elements.Floats[element])
		if buffer.Format == chip.F32 {
			binary.LittleEndian.PutUint32(pages[offset:], bits)
		} else {
			binary.LittleEndian.PutUint16(pages[offset:], uint16((bits+0x7fff+bits>>16&1)>>16))
		}
	})
	return pages
}

// Decode is the inverse of Encode.
func Decode(buffer *launch.Buffer, pages []byte) Elements {
	floats := make([]float32, buffer.Elements())
	forEach(buffer, func(element, offset int) {
		if buffer.Format == chip.F32 {
			floats[element] = math.Float32frombits(binary.LittleEndian.Uint32(pages[offset:]))
		} else {
			floats[element] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(pages[offset:])) << 16)
		}
	})
	return Elements{Floats: floats}
}

func forEach(buffer *launch.Buffer, visit func(element, offset int)) {
	count, rows, cols := buffer.Matrices()
	pageSize, size := buffer.PageSize(), buffer.Format.ElementBytes()
	for line := range count * rows {
		row := line % rows
		firstTile := (line/rows*chip.TilesFor(rows) + row/chip.TileSide) * chip.TilesFor(cols)
		for col := range cols {
			if buffer.RowMajor {
				visit(line*cols+col, line*pageSize+col*size)
			} else {
				visit(line*cols+col, (firstTile+col/chip.TileSide)*pageSize+tile.Index(row%chip.TileSide, col%chip.TileSide)*size)
			}
		}
	}
}
