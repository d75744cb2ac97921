package paging

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/internal/vector"
)

// window is the part of a host array that one tile covers.
type window struct {
	host         []byte // from its first element on
	stride, size int    // the bytes in a row of the array, and in an element
	rows, cols   int
}

func (w window) whole() bool { return w.rows == chip.TileSide && w.cols == chip.TileSide }

// gather copies the window into face order, padded with zeros.
func (w window) gather(faces []byte) {
	if w.whole() && vector.Enabled {
		gatherers[w.size](faces, w.host, w.stride)
		return
	}
	clear(faces)
	w.eachRun(faces, func(inFace, onHost []byte) { copy(inFace, onHost) })
}

// scatter is the inverse of gather.
func (w window) scatter(faces []byte) {
	if w.whole() && vector.Enabled {
		scatterers[w.size](faces, w.host, w.stride)
		return
	}
	w.eachRun(faces, func(inFace, onHost []byte) { copy(onHost, inFace) })
}

// By the size of an element.
var (
	gatherers  = [...]func(faces, host []byte, stride int){1: vector.Gather1, 2: vector.Gather2, 4: vector.Gather4}
	scatterers = [...]func(faces, host []byte, stride int){1: vector.Scatter1, 2: vector.Scatter2, 4: vector.Scatter4}
)

func (w window) eachRun(faces []byte, visit func(inFace, onHost []byte)) {
	for row := range w.rows {
		for col := 0; col < w.cols; col += chip.FaceSide {
			length := min(w.cols-col, chip.FaceSide) * w.size
			visit(faces[tile.Index(row, col)*w.size:][:length], w.host[row*w.stride+col*w.size:][:length])
		}
	}
}
