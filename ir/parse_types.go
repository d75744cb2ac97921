package ir

import (
	"slices"
	"strings"
)

// Type reads a type.
func (p *Parser) Type() Type {
	if p.next() == '!' {
		return p.dialectType()
	}
	start := p.at
	if !p.seesWord() {
		p.expected("a type")
	}
	switch word := Named(p.Word()); word {
	case I32: // as constants, the commonest take no memory
		return I32
	case Index:
		return Index
	case I8:
		return I8
	case "tensor":
		shape, element, attrs := p.shaped(1)
		return Tensor{Shape: shape, Element: element, Encoding: attrs[0]}
	case "memref":
		shape, element, attrs := p.shaped(2)
		if attrs[1] == nil && !isLayout(attrs[0]) {
			return MemRef{Shape: shape, Element: element, Space: attrs[0]}
		}
		return MemRef{Shape: shape, Element: element, Layout: attrs[0], Space: attrs[1]}
	default:
		if Width(word) == 0 {
			p.failAt(start, "unknown type %.80q", word)
		}
		return word
	}
}

// isLayout tells a memref's only attribute from a memory space.
func isLayout(attr Attr) bool {
	text, ok := attr.(Verbatim)
	return ok && strings.ContainsAny(string(text), "<")
}

func (p *Parser) shaped(maxAttrs int) (shape Shape, element Type, attrs [2]Attr) {
	p.nest()
	p.Expect("<")
	start, elements := p.at, 1.0
	var dims []int
	for classes[p.next()]&digitBytes != 0 {
		dims = append(dims, p.Int())
		elements *= float64(max(dims[len(dims)-1], 1))
		if p.next() != 'x' {
			p.expected(`"x"`)
		}
		p.moveTo(p.at + 1)
	}
	switch {
	case p.next() == '?' || p.next() == '*':
		p.Failf("dynamic shapes are not supported: every size must be known")
	case len(dims) > MaxRank:
		p.failAt(start, "this shape has more than the limit of %d dimensions", MaxRank)
	case elements > maxElements:
		p.failAt(start, "this shape has more than the limit of %d elements", int64(maxElements))
	}
	element = p.Type()
	for i := 0; i < maxAttrs && p.Accept(","); i++ {
		attrs[i] = comparableAttr(p.Attr())
	}
	p.Expect(">")
	p.depth--
	return NewShape(dims...), element, attrs
}

// comparableAttr is the attribute in a form that can be part of a type.
func comparableAttr(attr Attr) Attr {
	if _, ok := attr.(Enum); ok {
		return attr
	}
	return Verbatim(attr.String())
}

// dialectType reads a type that starts with "!". Those that it has met, it knows by their text.
func (p *Parser) dialectType() Type {
	start := p.at
	text := p.Text[start:p.likelyTypeEnd()]
	if t, ok := p.types[text]; ok {
		p.moveTo(start + len(text))
		return t
	}
	t := p.newDialectType()
	if after := p.at; len(t.String()) <= maxCachedType {
		if p.moveTo(start + len(text)); p.at == after {
			p.types[text] = t
		}
		p.at = after
	}
	return t
}

const maxCachedType = 256

func (p *Parser) likelyTypeEnd() int {
	end := p.span(p.at+1, wordBytes)
	if p.byteAt(end) != '<' {
		return end
	}
	for depth, limit := 0, min(len(p.Text), end+maxCachedType); end < limit; {
		switch p.Text[end] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if end++; depth == 0 {
			break
		}
	}
	return end
}

func (p *Parser) newDialectType() Type {
	start := p.at
	name := p.prefixed('!', "a type")
	dialectName, mnemonic, dotted := strings.Cut(name, ".")
	if !dotted && p.next() != '<' {
		t, _ := p.useAlias("!"+name, start).(Type) // only types are defined under such names
		return t
	}
	dialect := p.dialects[dialectName]
	if dialect != nil && dialect.Types[mnemonic] != nil {
		p.nest()
		t := dialect.Types[mnemonic](p)
		p.depth--
		return t
	}
	t := Named("!" + name + p.Parameters())
	if dialect != nil && dialect.NamedTypes != nil && !slices.Contains(dialect.NamedTypes, t) {
		p.failAt(start, "unknown type %.80q", t)
	}
	return t
}

func (p *Parser) functionType() FunctionType {
	var f FunctionType
	p.Expect("(")
	p.List(")", func() { f.Inputs = append(f.Inputs, p.Type()) })
	p.Expect("->")
	if p.Accept("(") {
		p.List(")", func() { f.Results = append(f.Results, p.Type()) })
	} else {
		f.Results = []Type{p.Type()}
	}
	return f
}
