package ir

import "slices"

// AffineIndices reads a list such as [%i + symbol(%n), 0]. It gives the map, and its dimensions followed by its symbols.
func (p *Parser) AffineIndices() (m AffineMap, operands []*Value) {
	var dims, symbols []*Value
	place := func(values *[]*Value) int {
		v := p.Operand()
		if !slices.Contains(*values, v) {
			*values = append(*values, v)
		}
		return slices.Index(*values, v)
	}
	r := affineReader{Parser: p, value: func() *AffineExpr {
		if !p.Accept("symbol") {
			return Dim(place(&dims))
		}
		p.Expect("(")
		symbol := Sym(place(&symbols))
		p.Expect(")")
		return symbol
	}}
	p.Expect("[")
	p.List("]", func() { m.Results = append(m.Results, r.sum()) })
	m.Dims, m.Symbols = len(dims), len(symbols)
	return m, append(dims, symbols...)
}
