package gen

import "github.com/tilewright/tilewright/dsl"

// link is how tiles pass between buffers and L1.
type link struct {
	how   string
	id    int  // of its transactions, if it has any
	flush bool // a source is reused once its writes have left, not once they have arrived
}

func (s *scene) link() link {
	l := link{how: s.oneOf("transfer", "tile", "page", "halves", "prepared", "transaction"), flush: s.flag("flush")}
	if l.how == "transaction" {
		l.id = s.between("id", 1, 15)
	}
	return l
}

// pieces are the offsets and sizes in which a page is moved. Each offset suits DRAM on both chips.
func (l link) pieces(size int) [][2]int {
	if half := size / 128 * 64; l.how == "halves" {
		return [][2]int{{half, size - half}, {0, half}}
	}
	return [][2]int{{0, size}}
}

func (l link) read(noc *dsl.NoC, from dsl.Buffer, page dsl.Int, to dsl.Addr) {
	switch size := from.PageSize(); l.how {
	case "tile":
		noc.ReadTile(from, page, to)
	case "transaction":
		noc.WithID(l.id).ReadPage(from, page, to)
	case "prepared":
		noc.PrepareReads(noc.PageAddr(from, page), size/2).Read(0, to)
		noc.Read(noc.PageAddr(from, page).Add(size/2), to.Add(size/2), size/2)
	default:
		for _, piece := range l.pieces(size) {
			noc.Read(noc.PageAddr(from, page).Add(piece[0]), to.Add(piece[0]), piece[1])
		}
	}
}

func (l link) write(noc *dsl.NoC, to dsl.Buffer, page dsl.Int, from dsl.Addr) {
	switch l.how {
	case "tile":
		noc.WriteTile(to, page, from)
	case "transaction":
		noc.WithID(l.id).WritePage(to, page, from)
	default:
		for _, piece := range l.pieces(to.PageSize()) {
			noc.Write(from.Add(piece[0]), noc.PageAddr(to, page).Add(piece[0]), piece[1])
		}
	}
}

// fetch reads a run of tiles into L1, and waits for them.
func (l link) fetch(noc *dsl.NoC, from dsl.Buffer, first dsl.Int, tiles int, to dsl.Addr) {
	for i := range tiles {
		l.read(noc, from, first.Add(i), to.Add(i*from.PageSize()))
	}
	if l.id != 0 {
		noc.WithID(l.id).ReadBarrier()
	} else {
		noc.ReadBarrier()
	}
}

// fill reads a run of tiles into a CB.
func (l link) fill(noc *dsl.NoC, cb dsl.CB, from dsl.Buffer, first dsl.Int, tiles int) {
	l.fetch(noc, from, first, tiles, cb.ReserveBack(tiles).WritePtr())
	cb.PushBack(tiles)
}

// drain writes a run of tiles out of a CB. The kernel must call finish before it ends.
func (l link) drain(noc *dsl.NoC, cb dsl.CB, to dsl.Buffer, first dsl.Int, tiles int) {
	cb.WaitFront(tiles)
	for i := range tiles {
		l.write(noc, to, first.Add(i), cb.ReadPtr().Add(i*cb.PageSize()))
	}
	l.release(noc)
	cb.PopFront(tiles)
}

// release waits until the sources of the link's writes may change.
func (l link) release(noc *dsl.NoC) {
	switch {
	case l.flush:
		noc.Flush()
	case l.id != 0:
		noc.WithID(l.id).WriteBarrier()
	default:
		noc.WriteBarrier()
	}
}

func (l link) finish(noc *dsl.NoC) {
	if l.flush {
		noc.WriteBarrier()
	}
}
