package ir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tilewright/tilewright/diag"
)

// Parser reads MLIR text. A row's Parse function uses its methods, which do not return from a fault.
type Parser struct {
	scanner
	dialects map[string]*Dialect
	rows     map[string]*syntax
	scope    *scope
	declared []binding // arguments of the next region

	aliases   map[string]alias // by name, with its # or !
	expansion int              // bytes that the aliases used so far stand for
	types     map[string]Type  // dialects' types, by their text
	located   []lateLocation

	// Most of a parse is allocation, unless it is done in bulk.
	ops       slab[Op]
	values    slab[Value]
	lists     slab[*Value]
	positions diag.Positions
}

// Parse reads a module in the custom or the generic form, and checks each op against its row.
// Ops outside a module are put into one. An op without a location gets its place in the text. The error is a diag.List.
func Parse(source Source, dialects ...*Dialect) (module *Op, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case bailout:
			module, err = nil, diag.List{r.fault}
		default:
			panic(r)
		}
	}()
	source.Text = strings.TrimPrefix(source.Text, "\ufeff")
	p := &Parser{scanner: scanner{Source: source}, scope: &scope{}, aliases: map[string]alias{}, types: map[string]Type{}}
	p.learn(dialects)
	switch {
	case len(source.Text) > MaxTextSize:
		p.Failf("the text is larger than the limit of %d MiB", MaxTextSize>>20)
	case strings.HasPrefix(source.Text, "ML\xefR"):
		p.Failf("this is MLIR bytecode: turn it into text with ttmlir-opt")
	}
	return p.file(), nil
}

func (p *Parser) file() *Op {
	module := NewModule(diag.At(p.place(0)))
	body := module.Body()
	for p.moveTo(0); p.at < len(p.Text); {
		switch {
		case p.next() == '#' || p.next() == '!':
			p.defineAlias()
		case p.Sees("{-#"):
			p.Failf("resources are not supported: write constants as dense<...>")
		default:
			body.Ops = append(body.Ops, p.op())
		}
	}
	p.resolveLocations()
	if len(body.Ops) == 1 && body.Ops[0].Def == Module {
		return body.Ops[0]
	}
	p.check(module, 0)
	return module
}

func (p *Parser) op() *Op {
	var few [2]binding
	results := p.resultNames(few[:0])
	start, op := p.at, &p.ops.take(1)[0]
	op.Pos = p.positions.At(p.place(start))
	if p.next() == '"' {
		p.genericForm(op, p.row(p.Quoted(), start), start)
	} else {
		if !p.seesWord() {
			p.expected("an op")
		}
		p.customForm(op, p.row(p.Word(), start), start)
	}
	p.check(op, start)
	if len(results) > 0 && len(results) != len(op.Results) {
		p.failAt(start, "%v has %d results, but %d are named", op.Def, len(op.Results), len(results))
	}
	for i, result := range results {
		result.value = op.Results[i]
		p.bind(result)
	}
	p.trailingLocation(op)
	return op
}

func (p *Parser) check(op *Op, start int) {
	if err := op.Check(); err != nil {
		panic(bailout{diag.New(diag.MalformedOp, diag.At(p.place(start)), "%v %v", op.Def, err)})
	}
}

const maxResults = 1 << 12

// resultNames reads "%a, %b:2 =", if it is there.
func (p *Parser) resultNames(names []binding) []binding {
	if p.next() != '%' {
		return names
	}
	for more := true; more; more = p.Accept(",") {
		first := p.newName("a result's name")
		names = append(names, first)
		if p.Accept(":") {
			count := p.Int()
			if count < 1 || len(names)+count > maxResults {
				p.failAt(first.at, "a group has from 1 to %d results", maxResults)
			}
			for i := 1; i < count; i++ {
				names = append(names, binding{at: first.at, name: first.name + "#" + strconv.Itoa(i)})
			}
		}
	}
	p.Expect("=")
	return names
}

func (p *Parser) genericForm(op *Op, row *syntax, start int) {
	op.Def = row.def
	p.Expect("(")
	op.Operands = p.Operands()
	p.Expect(")")
	if p.Accept("<") {
		p.dict(&op.Attrs)
		p.Expect(">")
	}
	if p.Accept("(") {
		p.List(")", func() { p.Region(op) })
	}
	p.Attrs(op)
	p.Signature(op)
	p.arrange(op, row, start)
}

// arrange chooses among the variants of a row, and lines a plain list of operands up with it.
func (p *Parser) arrange(op *Op, row *syntax, start int) {
	for _, variant := range row.variants {
		if a, ok := op.Attrs.Get(variant.Variant.Name).(String); ok && a == variant.Variant.Value {
			op.Def = variant
			op.Attrs.Set(variant.Variant.Name, nil)
		}
	}
	var sizes []int
	if a := op.Attrs.Get(segmentSizesAttr); a != nil {
		sizes, _ = IntsOf(a)
		op.Attrs.Set(segmentSizesAttr, nil)
	}
	defs := op.Def.Operands
	if !slices.ContainsFunc(defs, func(o OperandDef) bool { return o.Arity == Optional }) {
		return
	}
	groups := operandGroups(defs)
	if sizes == nil {
		sizes = impliedSizes(groups, len(op.Operands))
	}
	rest, lined := op.Operands, p.lists.take(len(defs))[:0]
	for i, group := range groups {
		if len(sizes) != len(groups) || sizes[i] < 0 || sizes[i] > len(rest) || !group.allows(sizes[i]) {
			p.failAt(start, "the %d operands of %v do not fit it, or it lacks %s", len(op.Operands), op.Def, segmentSizesAttr)
		}
		lined, rest = append(lined, rest[:sizes[i]]...), rest[sizes[i]:]
		if sizes[i] == 0 && group.arity == Optional {
			lined = append(lined, make([]*Value, group.size)...)
		}
	}
	lined = append(lined, rest...) // what is left over, Check reports
	op.Operands = lined
}

// impliedSizes counts the values of each group, unless more than one count can vary.
func impliedSizes(groups []operandGroup, operands int) []int {
	if varyingGroups(groups) > 1 {
		return nil
	}
	sizes := make([]int, len(groups))
	for i, group := range groups {
		if sizes[i] = 1; group.arity != One {
			sizes[i] = operands - (len(groups) - 1)
		}
	}
	return sizes
}

// Operand reads a use of a value.
func (p *Parser) Operand() *Value {
	start := p.at
	name := p.prefixed('%', "a value")
	if p.next() == '#' && classes[p.byteAt(p.at+1)]&digitBytes != 0 {
		if number := p.prefixed('#', "a result's number"); number != "0" {
			name += "#" + number
		}
	}
	v := p.scope.find(name)
	if v == nil {
		p.failAt(start, "%%%s is not defined before this, in its region or one around it", name)
	}
	return v
}

// Operands reads any number of uses of values, between commas.
func (p *Parser) Operands() []*Value {
	var few [8]*Value
	values := few[:0]
	for more := p.next() == '%'; more; more = p.acceptCommaBeforeValue() {
		values = append(values, p.Operand())
	}
	return append(p.lists.take(len(values))[:0], values...)
}

func (p *Parser) acceptCommaBeforeValue() bool {
	start := p.at
	if p.Accept(",") && p.next() == '%' {
		return true
	}
	p.at = start
	return false
}

// TypeOf reads a type, which must be that of each of the values.
func (p *Parser) TypeOf(values ...*Value) Type {
	start, t := p.at, p.Type()
	for _, v := range values {
		if v.Type != t {
			p.failAt(start, "a value of type %v is used as %v", v.Type, t)
		}
	}
	return t
}

// TypesOf reads the types of the values that are present, between commas.
func (p *Parser) TypesOf(values []*Value) {
	first := true
	for _, v := range values {
		if v == nil {
			continue
		}
		if !first && !p.Accept(",") {
			p.expected("a type for each operand")
		}
		p.TypeOf(v)
		first = false
	}
}

// Signature reads ": (operand types) -> result types".
func (p *Parser) Signature(op *Op) {
	p.Expect(":", "(")
	p.TypesOf(op.Operands)
	if !p.Accept(")") {
		p.expected(`")", after a type for each operand`)
	}
	p.Expect("->")
	p.Results(op)
}

// Results reads one type or a list in parentheses, and gives the op a result of each.
func (p *Parser) Results(op *Op) {
	if !p.Accept("(") {
		p.Result(op, p.Type())
		return
	}
	p.List(")", func() { p.Result(op, p.Type()) })
}

// Result gives the op one more result.
func (p *Parser) Result(op *Op, t Type) {
	v := &p.values.take(1)[0]
	v.Type, v.Op = t, op
	if op.Results == nil {
		op.Results = p.lists.take(1)[:0]
	}
	op.Results = append(op.Results, v)
}

// Argument reads the name of an argument of the next region. The caller gives it its type.
func (p *Parser) Argument() *Value {
	arg := p.newName("an argument's name")
	arg.value = &Value{}
	p.declared = append(p.declared, arg)
	return arg.value
}

// TypedArgument reads "%name: type", an argument of the next region.
func (p *Parser) TypedArgument() *Value {
	arg := p.Argument()
	p.Expect(":")
	arg.Type = p.Type()
	return arg
}

// Region reads a block in braces, and adds it to the op.
func (p *Parser) Region(op *Op) *Block {
	p.nest()
	p.Expect("{")
	if p.next() == '^' && len(p.declared) == 0 {
		p.prefixed('^', "a block's name")
		if p.Accept("(") {
			p.List(")", func() {
				p.TypedArgument()
				p.SkipLocation()
			})
		}
		p.Expect(":")
	}
	outer, block := p.scope, &Block{}
	if op.Def.Isolated {
		p.scope = &scope{}
	}
	visible := len(p.scope.names)
	for _, arg := range p.declared {
		block.Args = append(block.Args, arg.value)
		p.bind(arg)
	}
	for p.declared = nil; !p.Accept("}"); {
		if p.next() == '^' {
			p.Failf("a region of several blocks is not supported: use scf for control flow")
		}
		block.Ops = append(block.Ops, p.op())
	}
	if !op.Def.Isolated {
		p.scope.forget(visible)
	}
	p.scope = outer
	p.depth--
	op.Regions = append(op.Regions, block)
	return block
}

// slab hands out zeroed memory from a few large allocations.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.size = min(2*s.size+16, 1024)
		s.free = make([]T, max(s.size, n))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}
