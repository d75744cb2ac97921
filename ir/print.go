package ir

import (
	"slices"
	"strconv"
	"strings"
)

// PrintOptions choose among MLIR's text forms.
type PrintOptions struct {
	Generic   bool // the form that any MLIR tool reads without knowing the dialects
	Locations bool
}

// Printer writes MLIR text. A row's Print function uses its methods.
type Printer struct {
	options PrintOptions
	out     strings.Builder
	depth   int
	names   map[*Value]string
	unique  Namer
	numbers int
	loose   bool // a value has been named that a function here must not name again
}

// Print gives the op as MLIR text.
func Print(op *Op, options PrintOptions) string {
	p := &Printer{options: options, names: map[*Value]string{}}
	p.op(op)
	return p.out.String()
}

func (op *Op) String() string { return Print(op, PrintOptions{}) }

// Text writes text as it is.
func (p *Printer) Text(text string) { p.out.WriteString(text) }

// Value writes a value's name, choosing one on first sight.
func (p *Printer) Value(v *Value) {
	name, ok := p.names[v]
	if !ok {
		if v.Name != "" {
			name = p.unique.Name(v.Name)
		} else {
			name = strconv.Itoa(p.numbers)
			p.numbers++
		}
		p.names[v] = name
	}
	p.Text("%")
	p.Text(name)
}

// Values writes those that are present, between commas.
func (p *Printer) Values(values []*Value) { p.list(values, p.Value) }

// Types writes the types of the values that are present, between commas.
func (p *Printer) Types(values []*Value) {
	p.list(values, func(v *Value) { p.Text(v.Type.String()) })
}

// Args writes values with their types, as a block or a function declares them.
func (p *Printer) Args(values []*Value) {
	p.list(values, func(v *Value) {
		p.Value(v)
		p.Text(": " + v.Type.String())
	})
}

func (p *Printer) list(values []*Value, write func(*Value)) {
	separator := ""
	for _, v := range values {
		if v != nil {
			p.Text(separator)
			write(v)
			separator = ", "
		}
	}
}

// Signature writes the op's operand and result types.
func (p *Printer) Signature(op *Op) {
	p.Text(" : " + FunctionType{TypesOf(op.Operands), TypesOf(op.Results)}.String())
}

// Attrs writes lead and the op's attributes but for those named, if any remain.
func (p *Printer) Attrs(lead string, op *Op, except ...string) {
	p.dict(lead, slices.DeleteFunc(slices.Clone(op.Attrs), func(a NamedAttr) bool {
		return slices.Contains(except, a.Name)
	}), "")
}

func (p *Printer) dict(before string, attrs Dict, after string) {
	if len(attrs) > 0 {
		slices.SortFunc(attrs, func(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) })
		p.Text(before + attrs.String() + after)
	}
}

// Region writes a block in braces. It declares the block's arguments if the op's syntax has not.
func (p *Printer) Region(block *Block, declareArgs bool) {
	p.Text(" ")
	p.region(block, declareArgs)
}

func (p *Printer) region(block *Block, declareArgs bool) {
	p.Text("{\n")
	if declareArgs && len(block.Args) > 0 {
		p.indent()
		p.Text("^bb0(")
		p.Args(block.Args)
		p.Text("):\n")
	}
	p.depth++
	for _, op := range block.Ops {
		p.op(op)
	}
	p.depth--
	p.indent()
	p.Text("}")
}

func (p *Printer) indent() {
	for range p.depth {
		p.Text("  ")
	}
}

func (p *Printer) op(op *Op) {
	if op.Def.Isolated && !p.loose { // each function names its values afresh
		p.unique, p.numbers = Namer{}, 0
		defer func() { p.unique, p.numbers, p.loose = Namer{}, 0, false }()
	}
	p.loose = p.loose || len(op.Results) > 0
	p.indent()
	if len(op.Results) > 0 {
		p.Values(op.Results)
		p.Text(" = ")
	}
	switch def := op.Def; {
	case p.options.Generic || def.Print == nil && (def.Syntax == "" || def.Syntax.misleads(op.has)):
		p.generic(op)
	case def.Print != nil:
		p.Text(strings.Replace(def.Name, "builtin.module", "module", 1)) // inside a function, MLIR needs the prefix
		def.Print(p, op)
	default:
		p.Text(def.Name)
		p.custom(op)
	}
	if p.options.Locations {
		p.Text(" " + Location{op.Pos}.String())
	}
	p.Text("\n")
}

func (op *Op) has(hole string) bool { return op.Operand(hole) != nil || op.Attrs.Get(hole) != nil }

func (p *Printer) custom(op *Op) {
	var written []string
	op.Def.Syntax.Expand(p.Text, op.has, func(name string) {
		switch i := op.Def.OperandIndex(name); {
		case i < 0:
			p.Text(stripped(op.Attr(name)))
			written = append(written, name)
		case op.Def.Operands[i].Arity == Variadic:
			p.Values(op.Operands[i:])
		default:
			p.Value(op.Operands[i])
		}
	})
	p.Attrs(" ", op, written...)
	p.Signature(op)
}

// stripped is an attribute without what the op's row already says about it.
func stripped(attr Attr) string {
	switch a := attr.(type) {
	case Int:
		return strconv.FormatInt(a.Value, 10)
	case Enum:
		return "<" + a.Case + ">"
	}
	return attr.String()
}

func (p *Printer) generic(op *Op) {
	p.Text(`"` + op.Def.Name + `"(`)
	p.Values(op.Operands)
	p.Text(")")
	var inherent, others Dict
	for _, a := range op.Attrs {
		// MLIR drops a property that it does not know, so our own attributes must not pass for one.
		if _, ok := op.Def.Attr(a.Name); ok && op.Def.Variant.Value == nil && !strings.Contains(a.Name, ".") {
			inherent = append(inherent, a)
		} else {
			others = append(others, a)
		}
	}
	inherent.Set(op.Def.Variant.Name, op.Def.Variant.Value)
	inherent.Set(segmentSizesAttr, segmentSizes(op))
	p.dict(" <", inherent, ">")
	separator := " ("
	for _, region := range op.Regions {
		p.Text(separator)
		if len(region.Ops)+len(region.Args) == 0 && len(op.Regions) == 1 {
			p.Text("{^bb0:}") // an empty block, as opposed to none
		} else {
			p.region(region, true)
		}
		separator = ", "
	}
	if len(op.Regions) > 0 {
		p.Text(")")
	}
	p.dict(" ", others, "")
	p.Signature(op)
}

func segmentSizes(op *Op) Attr {
	if op.Def.Segments != nil {
		return DenseArray{Type: I32, Values: op.Def.Segments(op)}
	}
	groups := operandGroups(op.Def.Operands)
	if varyingGroups(groups) < 2 {
		return nil
	}
	sizes, first := make([]int, len(groups)), 0
	for i, group := range groups {
		if group.arity == Variadic {
			sizes[i] = len(op.Operands) - first
		} else if op.operandAt(first) != nil {
			sizes[i] = group.size
		}
		first += group.size
	}
	return DenseArray{I32, sizes}
}
