package checker

import (
	"slices"

	"github.com/tilewright/tilewright/internal/machine"
)

// shadow follows each byte of a region, on one core or in a buffer: who wrote it last, and who has read it since.
type shadow struct {
	region    *machine.Region
	chunkSize int
	chunks    [][]segment // nil where nothing has happened
	initially content

	skipped   bool // reads have gone unrecorded, on the bet that this launch does not write it
	visited   bool // in this launch
	written   bool // likewise
	abandoned bool // a fault is reported, or the proof given up, so its races are no news
	sweeps    int  // accesses that could be to any part
}

// segment is a run of a chunk's bytes that have the same history.
type segment struct {
	end     int32
	content content
	write   access
	reads   []access
}

// content says whether bytes have been written.
type content uint8

const (
	unwritten content = iota
	perhapsWritten
	written
)

func newShadow(region *machine.Region, initially content) *shadow {
	s := &shadow{region: region, chunkSize: 2048, initially: initially}
	page := 0 // if a chunk is a page, most accesses are to all of one segment
	if region.CB != nil {
		page = region.CB.PageSize
	} else if region.Buffer != nil {
		page = region.Buffer.PageSize()
	}
	if 256 <= page && page <= 8192 {
		s.chunkSize = page
	}
	return s
}

// visit shows the segments that make up some bytes to a function that may change them.
func (s *shadow) visit(offset, size int, show func(*segment)) {
	if s.visited = true; s.chunks == nil {
		s.chunks = make([][]segment, (s.region.Size+s.chunkSize-1)/s.chunkSize)
	}
	i := int(uint32(offset) / uint32(s.chunkSize))
	for from := offset - i*s.chunkSize; size > 0; i, from = i+1, 0 {
		to := min(from+size, s.chunkSize)
		if s.chunks[i] == nil {
			s.chunks[i] = []segment{{end: int32(s.chunkSize), content: s.initially}}
		}
		if chunk := s.chunks[i]; len(chunk) == 1 && to-from == s.chunkSize {
			show(&chunk[0])
		} else {
			s.chunks[i] = visitPart(chunk, int32(from), int32(to), show)
		}
		size -= to - from
	}
}

func visitPart(chunk []segment, from, to int32, show func(*segment)) []segment {
	chunk, first := split(chunk, from)
	chunk, end := split(chunk, to)
	for i := first; i < end; i++ {
		show(&chunk[i])
	}
	return merge(chunk, max(first-1, 0), min(end+1, len(chunk)))
}

// split makes a segment start at an offset, and gives its index.
func split(chunk []segment, at int32) ([]segment, int) {
	if at == 0 {
		return chunk, 0
	}
	low, high := 0, len(chunk)-1 // slices.BinarySearchFunc would copy each segment that it looks at
	for low < high {
		if middle := (low + high) / 2; chunk[middle].end < at {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if chunk[low].end != at {
		left := chunk[low]
		left.end, left.reads = at, slices.Clone(left.reads)
		chunk = slices.Insert(chunk, low, left)
	}
	return chunk, low + 1
}

// merge joins the neighbours in a range of segments that have the same history.
func merge(chunk []segment, first, end int) []segment {
	last := first
	for i := first + 1; i < end; i++ {
		if kept, next := &chunk[last], &chunk[i]; kept.content == next.content && kept.write == next.write && slices.Equal(kept.reads, next.reads) {
			kept.end = next.end
		} else if last++; last != i {
			chunk[last] = *next
		}
	}
	return slices.Delete(chunk, last+1, end)
}

// least is the content of the least written of some bytes.
func (s *shadow) least(offset, size int) content {
	least := written
	if s.initially != written {
		s.visit(offset, size, func(seg *segment) { least = min(least, seg.content) })
	}
	return least
}

// forget drops the accesses, which are all over, and raises every byte's content to at least a level.
func (s *shadow) forget(atLeast content) {
	for i, chunk := range s.chunks {
		for j := range chunk {
			chunk[j] = segment{end: chunk[j].end, content: max(chunk[j].content, atLeast)}
		}
		if chunk != nil {
			s.chunks[i] = merge(chunk, 0, len(chunk))
		}
	}
	*s = shadow{region: s.region, chunkSize: s.chunkSize, chunks: s.chunks, initially: max(s.initially, atLeast)}
}
