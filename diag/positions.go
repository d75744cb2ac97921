package diag

// Positions makes many positions with few allocations. Its zero value is ready to use.
type Positions struct{ places []Place }

// At is the position of a place.
func (p *Positions) At(place Place) Pos {
	if len(p.places) == cap(p.places) {
		p.places = make([]Place, 0, min(2*cap(p.places)+16, 1024))
	}
	p.places = append(p.places, place)
	return Pos{place: &p.places[len(p.places)-1]}
}
