package ir

import (
	"encoding/hex"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

// literal is a number whose type is not known yet.
type literal struct {
	at   int
	text string
}

func (p *Parser) seesNumber() bool { return p.next() == '-' || classes[p.next()]&digitBytes != 0 }

func (p *Parser) number() literal {
	start := p.at
	if p.next() == '-' {
		p.at++
	}
	end := p.span(p.at, digitBytes)
	switch {
	case end == p.at:
		p.expected("a number")
	case strings.HasPrefix(p.Text[p.at:], "0x"):
		end = p.span(p.at+2, hexBytes)
	case p.byteAt(end) == '.':
		if end = p.span(end+1, digitBytes); p.byteAt(end)|0x20 == 'e' {
			if end++; p.byteAt(end) == '+' || p.byteAt(end) == '-' {
				end++
			}
			end = p.span(end, digitBytes)
		}
	}
	p.moveTo(end)
	return literal{start, p.Text[start:end]}
}

func (p *Parser) numberAttr() Attr {
	n := p.number()
	switch {
	case p.Accept(":"):
		return p.typedNumber(n, p.Type())
	case strings.Contains(n.text, "."):
		return p.typedNumber(n, F64)
	}
	return p.typedNumber(n, I64)
}

func (p *Parser) typedNumber(n literal, t Type) Attr {
	switch bits := p.bitsOf(n, t); {
	case IsFloat(t):
		return Float{floatFromBits(bits, t), t}
	case t == I1:
		return Bool(bits != 0)
	default:
		return Int{intFromBits(bits, t), t}
	}
}

// bitsOf is a number as a type stores it.
func (p *Parser) bitsOf(n literal, t Type) uint64 {
	width := Width(t)
	digits, negative := strings.CutPrefix(n.text, "-")
	digits, isHex := strings.CutPrefix(digits, "0x")
	switch hasPoint := strings.Contains(digits, "."); {
	case width == 0:
		p.failAt(n.at, "a number cannot have type %v", t)
	case IsFloat(t) && hasPoint:
		x, err := strconv.ParseFloat(n.text, max(width, 32))
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			p.failAt(n.at, "%.80s is not a number", n.text)
		}
		return floatBits(x, t)
	case IsFloat(t) && (!isHex || negative):
		p.failAt(n.at, "a number of type %v needs a decimal point", t)
	case hasPoint:
		p.failAt(n.at, "%.80s is not an integer, as %v needs", n.text, t)
	}
	base, limit := 10, uint64(math.MaxUint64)>>(64-width)
	if isHex {
		base = 16
	}
	switch sign := t.String()[0]; {
	case sign == 'u' && negative:
		limit = 0
	case negative:
		limit = limit/2 + 1
	case sign == 's', t == Index, sign == 'u' && width == 64:
		limit /= 2
	}
	magnitude, err := strconv.ParseUint(digits, base, 64)
	if err != nil || magnitude > limit {
		p.failAt(n.at, "%.80s does not fit in %v", n.text, t)
	}
	if negative {
		return -magnitude & (math.MaxUint64 >> (64 - width))
	}
	return magnitude
}

// denseArray reads array<i32: 1, 2>. One that holds no integers stays text.
func (p *Parser) denseArray() Attr {
	start := p.at
	p.Expect("array", "<")
	array := DenseArray{Type: p.Type()}
	if IsFloat(array.Type) || array.Type == I1 {
		p.at = start
		return Verbatim(p.Word() + p.Parameters())
	}
	if !p.Accept(":") {
		p.Expect(">")
		return array
	}
	p.List(">", func() {
		array.Values = append(array.Values, int(intFromBits(p.bitsOf(p.number(), array.Type), array.Type)))
	})
	return array
}

// dense reads what follows the keyword: the elements as one, as nested lists or as a string of bytes, and then their type.
func (p *Parser) dense() Dense {
	p.Expect("<")
	start := p.at
	var bytes string
	var elements []literal
	var dims []int
	if p.next() == '"' {
		bytes = p.Quoted()
	} else if !p.Sees(">") {
		dims = p.nestedElements(&elements)
	}
	p.Expect(">", ":")
	typeAt := p.at
	t, ok := p.Type().(Tensor)
	if !ok || Width(t.Element) == 0 || Width(t.Element)%8 != 0 && t.Element != I1 {
		p.failAt(typeAt, "a dense constant must be a tensor of numbers")
	}
	dense := newDense(t, len(elements), func(i int) uint64 { return p.bitsOf(elements[i], t.Element) })
	if bytes != "" {
		digits, prefixed := strings.CutPrefix(bytes, "0x")
		data, err := hex.DecodeString(digits)
		if err != nil || !prefixed {
			p.failAt(start, `a constant's bytes must be "0x" and pairs of hexadecimal digits`)
		}
		dense.Data = string(data)
		if n := t.Shape.Elements(); t.Element == I1 && n != len(data) && (n+7)/8 == len(data) {
			dense = newDense(t, n, func(i int) uint64 { return uint64(data[i/8]) >> (i % 8) & 1 })
		}
	}
	whole := len(dense.Data) == t.Shape.Elements()*elementBytes(t.Element)
	if dims != nil && !slices.Equal(dims, t.Shape.Dims()) || !whole && !dense.IsSplat() {
		p.failAt(start, "these elements do not fill %v", t)
	}
	return dense
}

// nestedElements reads one element or a list, and gives its shape.
func (p *Parser) nestedElements(elements *[]literal) (dims []int) {
	switch start := p.at; {
	case p.Accept("true"):
		*elements = append(*elements, literal{start, "1"})
	case p.Accept("false"):
		*elements = append(*elements, literal{start, "0"})
	case p.Accept("["):
		p.nest()
		count := 0
		p.List("]", func() {
			at, inner := p.at, p.nestedElements(elements)
			if count++; count > 1 && !slices.Equal(inner, dims) {
				p.failAt(at, "this differs in shape from the item before it")
			}
			dims = inner
		})
		p.depth--
		return append([]int{count}, dims...)
	default:
		*elements = append(*elements, p.number())
	}
	return nil
}
