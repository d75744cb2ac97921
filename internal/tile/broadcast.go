package tile

import "github.com/tilewright/tilewright/chip"

// Operation is what the matrix unit does to each pair of elements.
type Operation uint8

// The operations.
const (
	Plus Operation = iota
	Minus
	Times
)

// combine is an operation on the source registers. Only a product is added to dst.
func (e *Engine) combine(dst *Tile, operation Operation) {
	if operation == Times {
		e.MulTiles(dst, &e.srcA, &e.srcB)
	} else {
		e.AddTiles(dst, &e.srcA, &e.srcB, operation == Minus, false)
	}
}

// WithBroadcast combines a with b, whose values are spread over a whole tile. Only a product is added to dst.
func (e *Engine) WithBroadcast(dst *Tile, operation Operation, a, b Page, grain chip.Grain) {
	e.Unpack(&e.srcA, a)
	e.Unpack(&e.srcB, b)
	e.srcB.spread(grain)
	e.combine(dst, operation)
}

// Broadcast spreads a page's values over dst.
func (e *Engine) Broadcast(dst *Tile, page Page, grain chip.Grain) {
	if grain == chip.PerElement {
		e.Copy(dst, page)
		return
	}
	e.Unpack(dst, page)
	dst.spread(grain)
	if grain != chip.PerColumn || e.WideDST { // the way there is through the adder
		clear(e.srcA[:])
		e.AddTiles(dst, &e.srcA, dst, false, false)
	}
}

// Reuse sets dst to an operation on itself and a page. It goes back through a source register, set for the page's format.
func (e *Engine) Reuse(dst *Tile, operation Operation, page Page, dstFirst bool) {
	reused, fetched := &e.srcA, &e.srcB
	if !dstFirst {
		reused, fetched = fetched, reused
	}
	e.Unpack(fetched, page)
	e.sourcePrecision(page.Format).cut(reused, dst[:], 0)
	clear(dst[:])
	e.combine(dst, operation)
}

// sourcePrecision is what a source register holds while it is set for a format.
func (m Mode) sourcePrecision(format chip.Format) precision {
	if format == chip.F32 || m.Half {
		return m.srcPrecision()
	}
	return bf16Precision
}

// spread copies the values that a tile of this grain holds to all of it.
func (t *Tile) spread(grain chip.Grain) {
	faces := t.faces()
	if grain&chip.PerRow != 0 {
		for left := 0; left < len(faces); left += 2 {
			for i := range faces[left] {
				faces[left][i] = filled(faces[left][i][0])
			}
			faces[left+1] = faces[left]
		}
	}
	if grain&chip.PerColumn != 0 {
		for top := range 2 {
			for i := range faces[top] {
				faces[top][i] = faces[top][0]
			}
			faces[top+2] = faces[top]
		}
	}
}
