package ir

import (
	"slices"
	"strconv"
	"strings"
)

// syntax is what the parser knows about an op's name.
type syntax struct {
	def      *OpDef
	variants []*OpDef
	steps    []step // def.Syntax, once an op has needed it
}

// step is a piece of a row's Syntax: a token, an operand, an attribute, or the start of a group.
type step struct {
	token   string
	operand int // its place, or -1
	attr    *AttrDef
	group   int // the number of steps in the group
}

func (p *Parser) learn(dialects []*Dialect) {
	p.dialects, p.rows = map[string]*Dialect{}, make(map[string]*syntax, 512)
	p.rows[Module.Name] = &syntax{def: Module}
	for _, dialect := range dialects {
		p.dialects[dialect.Name] = dialect
		for _, def := range dialect.Ops {
			if p.rows[def.Name] == nil {
				p.rows[def.Name] = &syntax{def: def}
			}
			if row := p.rows[def.Name]; def.Variant.Value != nil {
				row.variants = append(row.variants, def)
			} else {
				row.def = def
			}
		}
	}
}

// row finds an op by name. MLIR lets the names of two dialects be left out.
func (p *Parser) row(name string, at int) *syntax {
	if row := p.rows[name]; row != nil {
		return row
	}
	for _, prefix := range []string{"builtin.", "func."} {
		if row := p.rows[prefix+name]; row != nil {
			return row
		}
	}
	if dialect, _, ok := strings.Cut(name, "."); ok && p.dialects[dialect] == nil {
		p.failAt(at, "unknown op %.80q: the dialect %.80q is not supported", name, dialect)
	}
	p.failAt(at, "unknown op %.80q", name)
	return nil
}

func (p *Parser) customForm(op *Op, row *syntax, start int) {
	def := row.def
	switch op.Def = def; {
	case def.Parse != nil:
		if def.Parse(p, op); row.variants != nil {
			p.arrange(op, row, start)
		}
		return
	case def.Syntax == "" || def.Print != nil:
		p.failAt(start, "%v is read only in the generic form, with its name in quotes", def)
	case row.steps == nil:
		row.steps = compile(def, def.Syntax)
	}
	fixed := len(def.Operands)
	if fixed > 0 && def.Operands[fixed-1].Arity == Variadic {
		fixed--
	}
	op.Operands = p.lists.take(fixed)
	var furthest miss
	if !p.match(op, row.steps, &furthest) {
		p.at = furthest.at
		p.expected(furthest.wanted())
	}
	p.Attrs(op)
	p.Signature(op)
}

func compile(def *OpDef, template Template) []step {
	steps := []step{}
	for template != "" {
		kind, text, rest := template.Cut()
		switch template = rest; kind {
		case Literal:
			s := scanner{Source: Source{Text: text}}
			for s.moveTo(0); s.at < len(text); {
				steps = append(steps, step{token: s.take(max(s.span(s.at, wordBytes), s.at+1))})
			}
		case Hole:
			attr, _ := def.Attr(text)
			steps = append(steps, step{operand: def.OperandIndex(text), attr: &attr})
		case Group:
			inside := compile(def, Template(text))
			steps = append(append(steps, step{group: len(inside)}), inside...)
		}
	}
	return steps
}

// miss is where a match failed.
type miss struct {
	at   int
	step *step
}

func (m miss) wanted() string {
	switch {
	case m.step.token != "":
		return strconv.Quote(m.step.token)
	case m.step.operand >= 0:
		return "a value"
	}
	return m.step.attr.Name + ", " + m.step.attr.Values.Name
}

// match reads the steps. It tries each group, and goes back to leave it out if what follows then fails.
func (p *Parser) match(op *Op, steps []step, furthest *miss) bool {
	for i := 0; i < len(steps); i++ {
		switch s := &steps[i]; {
		case s.group > 0:
			at, operands, attrs := p.at, len(op.Operands), len(op.Attrs)
			if p.match(op, steps[i+1:], furthest) {
				return true
			}
			p.at, op.Operands, op.Attrs = at, op.Operands[:operands], op.Attrs[:attrs]
			for _, undone := range steps[i+1:] {
				if undone.attr != nil && 0 <= undone.operand && undone.operand < operands {
					op.Operands[undone.operand] = nil
				}
			}
			i += s.group
		case !p.step(op, s):
			if p.at >= furthest.at {
				*furthest = miss{p.at, s}
			}
			return false
		}
	}
	return true
}

func (p *Parser) step(op *Op, s *step) bool {
	switch {
	case s.token != "":
		return p.Accept(s.token)
	case s.operand < 0:
		value := p.strippedAttr(s.attr.Values)
		if value != nil {
			op.Attrs = append(op.Attrs, NamedAttr{s.attr.Name, value})
		}
		return value != nil
	case op.Def.Operands[s.operand].Arity == Variadic:
		op.Operands = slices.Concat(op.Operands, p.Operands())
	case p.next() != '%':
		return false
	default:
		op.Operands[s.operand] = p.Operand()
	}
	return true
}

// strippedAttr reads an attribute without what its row says about it, or gives nil if none comes next.
func (p *Parser) strippedAttr(values AttrSet) Attr {
	switch c := p.next(); {
	case values.Enum != "" && p.Accept("<"):
		value := values.Case(p.Word())
		p.Expect(">")
		return value
	case values.Type != nil && !IsFloat(values.Type) && p.seesNumber():
		return p.typedNumber(p.number(), values.Type)
	case strings.IndexByte("%),:", c) >= 0:
		return nil
	}
	return p.Attr()
}
