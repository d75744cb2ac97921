// Package paging converts between the host's row-major arrays and the pages of a buffer.
package paging

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/tile"
)

// Elements are the values of an array: Ints for an integer format, and Floats for any other.
type Elements struct {
	Floats []float32
	Ints   []byte // as the format stores them
}

// Encode gives the buffer's pages end to end, padded with zeros. It rounds to nearest, ties to even.
func Encode(buffer *launch.Buffer, elements Elements) []byte {
	pages := allocate(buffer.Size())
	encodeTo(pages, launch.Banks{}, buffer, elements)
	return pages
}

// EncodeStored is Encode followed by launch.Buffer.Store, in one pass.
func EncodeStored(c chip.Chip, buffer *launch.Buffer, elements Elements) []byte {
	stored := allocate(buffer.StoredSize(c))
	if len(stored) > buffer.Size() {
		clear(stored)
	}
	encodeTo(stored, buffer.Banks(c), buffer, elements)
	return stored
}

func encodeTo(pages []byte, banks launch.Banks, buffer *launch.Buffer, elements Elements) {
	l := newLayout(buffer, pages, elements)
	if l.banks = banks; buffer.RowMajor {
		l.eachRow(func(page, row []byte) {
			clear(page[l.cols*buffer.Format.ElementBytes():])
			l.encode(page, row)
		})
		return
	}
	l.eachTile(func(page []byte, w window, faces []byte) {
		w.gather(faces)
		l.encode(page, faces)
	})
}

// Decode is the inverse of Encode.
func Decode(buffer *launch.Buffer, pages []byte) Elements {
	return DecodeFrom(launch.Banks{}, buffer, pages)
}

// DecodeFrom is Decode for pages that are stored in these banks.
func DecodeFrom(banks launch.Banks, buffer *launch.Buffer, pages []byte) (elements Elements) {
	if buffer.Format.IsInteger() {
		elements.Ints = allocate(buffer.Elements() * buffer.Format.ElementBytes())
	} else {
		elements.Floats = tile.View[float32](allocate(4 * buffer.Elements()))
	}
	l := newLayout(buffer, pages, elements)
	if l.banks = banks; buffer.RowMajor {
		l.eachRow(func(page, row []byte) { l.decode(row, page) })
		return elements
	}
	l.eachTile(func(page []byte, w window, faces []byte) {
		l.decode(faces, page)
		w.scatter(faces)
	})
	return elements
}

// layout pairs a buffer's pages with the bytes of a host array.
type layout struct {
	format            chip.Format
	pages, host       []byte
	pageSize, size    int // of a page, and of an element on the host
	count, rows, cols int
	banks             launch.Banks // if InL1, they say where the pages are
}

func newLayout(buffer *launch.Buffer, pages []byte, elements Elements) *layout {
	l := &layout{format: buffer.Format, pages: pages, host: tile.View[byte](elements.Floats), pageSize: buffer.PageSize(), size: 4}
	if l.format.IsInteger() {
		l.host, l.size = elements.Ints, l.format.ElementBytes()
	}
	l.count, l.rows, l.cols = buffer.Matrices()
	return l
}

func (l *layout) page(i int) []byte {
	if l.banks.InL1 {
		return l.pages[l.banks.Offset(i):][:l.pageSize]
	}
	return l.pages[i*l.pageSize:][:l.pageSize]
}

func (l *layout) encode(page, host []byte) {
	if l.format.IsInteger() {
		copy(page, host)
	} else {
		tile.FromHost(tile.Page{Format: l.format, Bytes: page}, tile.View[uint32](host))
	}
}

func (l *layout) decode(host, page []byte) {
	if l.format.IsInteger() {
		copy(host, page)
	} else {
		tile.ToHost(tile.View[uint32](host), tile.Page{Format: l.format, Bytes: page})
	}
}

func (l *layout) eachRow(visit func(page, row []byte)) {
	length := l.cols * l.size
	inParallel(l.count*l.rows, length, func(first, end int) {
		for i := first; i < end; i++ {
			visit(l.page(i), l.host[i*length:][:length])
		}
	})
}

// eachTile lends visit room for one tile of host elements.
func (l *layout) eachTile(visit func(page []byte, w window, faces []byte)) {
	down, across := chip.TilesFor(l.rows), chip.TilesFor(l.cols)
	inParallel(l.count*down*across, chip.TileElements*l.size, func(first, end int) {
		faces := tile.View[byte](new(tile.Tile)[:])[:chip.TileElements*l.size]
		for i := first; i < end; i++ {
			matrix, row, col := i/across/down, i/across%down*chip.TileSide, i%across*chip.TileSide
			visit(l.page(i), window{
				host: l.host[((matrix*l.rows+row)*l.cols+col)*l.size:], stride: l.cols * l.size, size: l.size,
				rows: min(l.rows-row, chip.TileSide), cols: min(l.cols-col, chip.TileSide),
			}, faces)
		}
	})
}

// shareBytes is enough work to be worth handing to another processor.
const shareBytes = 512 << 10

// inParallel deals out the items from 0 to count in runs.
func inParallel(count, itemBytes int, work func(first, end int)) {
	share := max(shareBytes/max(itemBytes, 1), 1)
	var next atomic.Int64
	takeShares := func() {
		for end := int(next.Add(int64(share))); end-share < count; end = int(next.Add(int64(share))) {
			work(end-share, min(end, count))
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count/share) - 1 {
		helpers.Go(takeShares)
	}
	takeShares()
	helpers.Wait()
}
