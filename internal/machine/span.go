package machine

import "fmt"

// Overlaps reports whether two spans share a byte.
func (s Span) Overlaps(other Span) bool {
	return s.Region == other.Region && s.Core == other.Core && s.Offset < other.Offset+other.Size && other.Offset < s.Offset+s.Size
}

// Whole is all of the span's region; of a buffer in L1 on one core, only if near.
func (s Span) Whole(near bool) Span {
	if banks := &s.Region.banks; near && s.Core == nil {
		return Span{Region: s.Region, Offset: s.Offset / banks.Size() * banks.Size(), Size: banks.Size()}
	}
	return Span{Region: s.Region, Core: s.Core, Size: s.Region.Size}
}

// residue is the span's address modulo a power of two.
func (s Span) residue(align int) int {
	if s.InDRAM() && s.Region.pageSize&(align-1) == 0 { // the usual case, which needs no division
		return s.Offset & (align - 1)
	}
	return s.Address() & (align - 1)
}

// String names the span's bytes as a user would.
func (s Span) String() string {
	r := s.Region
	name, pageSize := r.Name, r.pageSize
	switch {
	case r.CB != nil:
		pageSize = r.CB.PageSize
	case r.Buffer != nil && r.banks.InL1:
		return fmt.Sprintf("bytes %d-%d of core %v's part of %s", s.Offset%r.banks.Size(), s.Offset%r.banks.Size()+s.Size-1, s.Home(), name)
	}
	if s.Core != nil {
		name += fmt.Sprint(" on core ", s.Core.Core)
	}
	switch {
	case pageSize == 0 || s.Offset%pageSize+s.Size > pageSize:
		return fmt.Sprintf("bytes %d-%d of %s", s.Offset, s.Offset+s.Size-1, name)
	case s.Size == pageSize:
		return fmt.Sprintf("page %d of %s", s.Offset/pageSize, name)
	}
	return fmt.Sprintf("bytes %d-%d of page %d of %s", s.Offset%pageSize, s.Offset%pageSize+s.Size-1, s.Offset/pageSize, name)
}
