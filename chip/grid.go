package chip

import (
	"cmp"
	"fmt"
	"slices"
)

// Core is a position on the grid, logical unless its use says otherwise.
type Core struct{ X, Y int }

func (c Core) String() string { return fmt.Sprintf("(%d,%d)", c.X, c.Y) }

// Compare orders cores row by row.
func (c Core) Compare(other Core) int { return cmp.Or(c.Y-other.Y, c.X-other.X) }

// Rect is a rectangle of cores, both corners included.
type Rect struct{ First, Last Core }

// Width is the number of columns.
func (r Rect) Width() int { return max(r.Last.X-r.First.X+1, 0) }

// Height is the number of rows.
func (r Rect) Height() int { return max(r.Last.Y-r.First.Y+1, 0) }

// Count is the number of cores.
func (r Rect) Count() int { return r.Width() * r.Height() }

// Contains reports whether the core lies in the rectangle.
func (r Rect) Contains(c Core) bool {
	return r.First.X <= c.X && c.X <= r.Last.X && r.First.Y <= c.Y && c.Y <= r.Last.Y
}

// Covers reports whether other has cores and all of them lie in the rectangle.
func (r Rect) Covers(other Rect) bool {
	return r.Contains(other.First) && r.Contains(other.Last) && other.Count() > 0
}

// Overlaps reports whether the rectangles share a core.
func (r Rect) Overlaps(other Rect) bool {
	return r.First.X <= other.Last.X && other.First.X <= r.Last.X && r.First.Y <= other.Last.Y && other.First.Y <= r.Last.Y
}

func (r Rect) String() string {
	if r.First == r.Last {
		return r.First.String()
	}
	return fmt.Sprintf("%v-%v", r.First, r.Last)
}

// Set is the union of some rectangles, which may overlap.
type Set []Rect

// Contains reports whether the core is in the set.
func (s Set) Contains(c Core) bool {
	return slices.ContainsFunc(s, func(r Rect) bool { return r.Contains(c) })
}

// Overlaps reports whether the sets share a core.
func (s Set) Overlaps(other Set) bool {
	return slices.ContainsFunc(s, func(r Rect) bool { return slices.ContainsFunc(other, r.Overlaps) })
}

// Cores lists each core of the set once, row by row.
func (s Set) Cores() []Core {
	var cores []Core
	for _, r := range s {
		cores = slices.Grow(cores, r.Count())
		for y := r.First.Y; y <= r.Last.Y; y++ {
			for x := r.First.X; x <= r.Last.X; x++ {
				cores = append(cores, Core{x, y})
			}
		}
	}
	slices.SortFunc(cores, Core.Compare)
	return slices.Compact(cores)
}

// Gather joins cores, given row by row, into rectangles that do not overlap.
func Gather(cores []Core) Set {
	var rows, set Set
	for _, c := range cores {
		if n := len(rows) - 1; n >= 0 && rows[n].Last == (Core{c.X - 1, c.Y}) {
			rows[n].Last = c
		} else {
			rows = append(rows, Rect{c, c})
		}
	}
	for _, row := range rows {
		above := slices.IndexFunc(set, func(r Rect) bool {
			return r.First.X == row.First.X && r.Last == Core{row.Last.X, row.Last.Y - 1}
		})
		if above >= 0 {
			set[above].Last = row.Last
		} else {
			set = append(set, row)
		}
	}
	return set
}

// Receivers gives the rectangle that each sender multicasts to.
type Receivers interface {
	From(sender Core) Rect
}

// From makes a Rect the receivers of every sender.
func (r Rect) From(Core) Rect { return r }

// ReceiversFunc lets each sender have a rectangle of its own, such as the rest of its row.
type ReceiversFunc func(sender Core) Rect

// From calls f.
func (f ReceiversFunc) From(sender Core) Rect { return f(sender) }

// OwnRow gives each sender the cores of a rectangle's columns that lie in the sender's own row.
func OwnRow(within Rect) Receivers {
	return ReceiversFunc(func(sender Core) Rect { return Rect{Core{within.First.X, sender.Y}, Core{within.Last.X, sender.Y}} })
}

// OwnColumn gives each sender the cores of a rectangle's rows that lie in the sender's own column.
func OwnColumn(within Rect) Receivers {
	return ReceiversFunc(func(sender Core) Rect { return Rect{Core{sender.X, within.First.Y}, Core{sender.X, within.Last.Y}} })
}
