package index

// Slope is how much e rises when a variable goes up by 1, as long as no quotient in it changes.
func (e Expr) Slope(variable Expr) (slope int) {
	for _, t := range e.terms {
		if t.atom.remainder {
			slope += t.times * t.atom.of.Slope(variable)
		} else {
			slope += t.times * variable.times(t.atom)
		}
	}
	return slope
}

// Rooms gives, for each quotient in e, how far the variable can go up before that changes.
// So e keeps its Slope for the least of them.
func (e Expr) Rooms(variable Expr) (rooms []Expr) {
	for _, t := range e.terms {
		rooms = append(rooms, t.atom.of.Rooms(variable)...)
		if slope := t.atom.of.Slope(variable); slope > 0 {
			rooms = append(rooms, Const(t.atom.by-1).Sub(t.atom.of.Mod(t.atom.by)).Div(slope))
		}
	}
	return rooms
}

// SignRoom is how far the variable can go up, with e keeping its Slope, before e becomes negative or ceases to be.
// It is negative if that never happens.
func (e Expr) SignRoom(variable Expr) Expr {
	switch slope := e.Slope(variable); {
	case slope > 0:
		return Const(-1).Sub(e).Div(slope)
	case slope < 0:
		return e.Div(-slope)
	}
	return Const(-1)
}

// Equal reports whether two expressions have the same form.
func (e Expr) Equal(other Expr) bool { return e.Sub(other).IsZero() }
