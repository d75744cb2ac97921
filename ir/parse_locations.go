package ir

import (
	"cmp"

	"github.com/tilewright/tilewright/diag"
)

// lateLocation is a location that is an alias, which MLIR defines at the end of the file.
type lateLocation struct {
	op    *Op // nil if nothing keeps the location
	at    int
	alias string
}

// SkipLocation reads an argument's location, if it comes next. Only ops keep theirs.
func (p *Parser) SkipLocation() { p.trailingLocation(nil) }

func (p *Parser) trailingLocation(op *Op) {
	if !p.Accept("loc") {
		return
	}
	if p.OwnPlaces {
		op = nil
	}
	p.Expect("(")
	if start := p.at; p.next() == '#' {
		p.located = append(p.located, lateLocation{op, start, p.Text[start : start+1+len(p.prefixed('#', "a location"))]})
	} else if pos := p.location(); op != nil {
		op.Pos = pos
	}
	p.Expect(")")
}

func (p *Parser) resolveLocations() {
	for _, late := range p.located {
		if pos := p.aliasedLocation(late.alias, late.at); late.op != nil {
			late.op.Pos = pos
		}
	}
}

func (p *Parser) aliasedLocation(name string, at int) diag.Pos {
	location, ok := p.aliases[name].value.(Location)
	if !ok {
		p.failAt(at, "%.80s is not defined as a location", name)
	}
	return location.Pos
}

func (p *Parser) locationAttr() Location {
	p.Expect("loc", "(")
	pos := p.location()
	p.Expect(")")
	return Location{pos}
}

// location reads any of MLIR's locations, and keeps the first place in it.
func (p *Parser) location() (pos diag.Pos) {
	p.nest()
	switch start := p.at; {
	case p.Accept("unknown"):
	case p.next() == '#':
		pos = p.aliasedLocation("#"+p.prefixed('#', "a location"), start)
	case p.Accept("callsite"):
		p.Expect("(")
		pos = p.location()
		p.Expect("at")
		pos = cmp.Or(pos, p.location())
		p.Expect(")")
	case p.Accept("fused"):
		p.Parameters()
		p.Expect("[")
		p.List("]", func() { pos = cmp.Or(pos, p.location()) })
	case p.next() != '"':
		p.expected("a location")
	default:
		if name := p.Quoted(); p.Accept(":") {
			pos = p.placeIn(name)
		} else if p.Accept("(") {
			pos = p.location()
			p.Expect(")")
		}
	}
	p.depth--
	return pos
}

// placeIn reads "line:column", and the end of a range if there is one.
func (p *Parser) placeIn(file string) diag.Pos {
	place := diag.Place{File: file, Line: p.Int()}
	if p.Accept(":") {
		place.Column = p.Int()
	}
	if p.Accept("to") {
		if !p.Sees(":") {
			p.Int()
		}
		p.Expect(":")
		p.Int()
	}
	return p.positions.At(place)
}
