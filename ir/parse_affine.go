package ir

// affineReader reads the expressions of one map.
type affineReader struct {
	*Parser
	names     map[string]*AffineExpr
	value     func() *AffineExpr // reads a use of a value, where those stand in for names
	operators int
}

// maxAffineOperators bounds the depth of a chain such as a + b + c, which nests no parentheses.
const maxAffineOperators = 1 << 12

// affineMap reads what follows the keyword.
func (p *Parser) affineMap() AffineMap {
	r := affineReader{Parser: p, names: map[string]*AffineExpr{}}
	var m AffineMap
	p.Expect("<", "(")
	m.Dims = r.declare(")", Dim)
	if p.Accept("[") {
		m.Symbols = r.declare("]", Sym)
	}
	p.Expect("->", "(")
	p.List(")", func() { m.Results = append(m.Results, r.sum()) })
	p.Expect(">")
	return m
}

func (r *affineReader) declare(closing string, nth func(int) *AffineExpr) (count int) {
	r.List(closing, func() {
		start, name := r.at, r.Word()
		if r.names[name] != nil {
			r.failAt(start, "%.80s is declared twice", name)
		}
		r.names[name] = nth(count)
		count++
	})
	return count
}

func (r *affineReader) sum() *AffineExpr {
	e := r.product()
	for {
		switch {
		case r.Accept("+"):
			e = e.Add(r.product())
		case r.Accept("-"):
			e = e.Sub(r.product())
		default:
			return e
		}
	}
}

func (r *affineReader) product() *AffineExpr {
	e := r.factor()
	for kind := AffineMul; kind <= AffineMod; kind++ {
		if start := r.at; r.Accept(affineOperators[kind]) {
			right := r.factor()
			if right.HasDims() && (kind != AffineMul || e.HasDims()) {
				r.failAt(start, "this is not affine: the right side of %s depends on a dimension", affineOperators[kind])
			}
			e, kind = combine(kind, e, right), AffineMul-1 // look for any operator again
		}
	}
	return e
}

func (r *affineReader) factor() (e *AffineExpr) {
	if r.operators++; r.operators > maxAffineOperators {
		r.Failf("this map has more than the limit of %d terms", maxAffineOperators)
	}
	r.nest()
	switch start := r.at; {
	case r.Accept("("):
		e = r.sum()
		r.Expect(")")
	case r.Accept("-"):
		e = r.factor().Mul(Const(-1))
	case r.seesNumber():
		e = Const(r.Int())
	case r.value != nil:
		e = r.value()
	default:
		name := r.Word()
		if e = r.names[name]; e == nil {
			r.failAt(start, "%.80s is neither a dimension nor a symbol of this map", name)
		}
	}
	r.depth--
	return e
}
