package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tilewright/tilewright/chip"
)

// OpDef is an op's row in its dialect's table. Checks, text forms, constructors and C++ all follow from it.
type OpDef struct {
	Name string
	// Variant tells rows of one name apart: it is an attribute that every op of this row has.
	Variant  NamedAttr
	Operands []OperandDef
	Attrs    []AttrDef
	Results  []OperandDef
	Regions  int
	Effect   Effect
	// Terminator marks an op that must end its block.
	Terminator bool
	// NoReturn marks an op that ends a function in the place of its return.
	NoReturn bool
	// Isolated marks an op whose regions cannot use values from outside it.
	Isolated bool
	// Check tests what the fields above cannot say. It sees only ops that agree with them.
	Check func(*Op) error

	// Syntax is the custom form between the op's name and its attribute dictionary and type.
	// Print and Parse replace all of that. With neither, the op has only the generic form.
	Syntax Template
	Print  func(*Printer, *Op)
	Parse  func(*Parser, *Op)
	// Segments counts the operands of each of MLIR's groups, where those are not the row's.
	Segments func(*Op) []int

	// Threads are those that act on the op; the zero value means any that needs it.
	Threads chip.Thread
	// Init must have run since the last init of the same Unit. Uninit must follow before another does.
	Init, Uninit *OpDef
	// Unit is what an init op configures.
	Unit Unit
	// Cpp is the op as an expression for TT-Metalium 0.59, which needs Header. Without it, the op is refused.
	Cpp    Template
	Header string
	// CppFor stands in for Cpp where the template depends on the op's attributes or types.
	CppFor func(*Op) Template
}

// Effect says how freely an op may be moved or dropped.
type Effect uint8

// The effects.
const (
	Writes Effect = iota // changes or waits for something: stays as it is
	Reads                // depends on state or can fail: may be dropped when unused, but not moved
	Pure                 // depends on its operands alone
)

// Unit is a part of the compute engine that is configured on its own.
type Unit uint8

// The units.
const (
	NoUnit     Unit = iota
	WholeCore       // by the start-up
	MatrixUnit      // with the unpacker that feeds it
	VectorUnit      // the SFPU
)

// Role says what a compute op does with an operand.
type Role uint8

// The roles.
const (
	NoRole    Role = iota
	SrcA           // a CB that is unpacked into SrcA
	SrcB           // a CB that is unpacked into SrcB
	PackTo         // a CB that is packed into
	TileIndex      // a tile of a CB; the nth such operand belongs to the nth CB
	SlotIn         // a DST slot that is read
	SlotOut        // a DST slot that is overwritten
	SlotInOut      // a DST slot that is read and overwritten
	SlotSum        // a DST slot that is added into, counting as zero if unwritten
)

// Arity is how many values an operand stands for.
type Arity uint8

// The arities.
const (
	One Arity = iota
	Optional
	Paired   // optional, present exactly when the operand before it is; MLIR counts the two as one group
	Variadic // any number; only the last operand
)

// OperandDef describes an operand or a result.
type OperandDef struct {
	Name  string
	Types TypeSet
	Arity Arity
	Role  Role
}

// operandGroup is operands that MLIR counts as one.
type operandGroup struct {
	arity Arity
	size  int
}

func (g operandGroup) allows(values int) bool {
	return values == g.size || g.arity == Variadic || g.arity == Optional && values == 0
}

func operandGroups(defs []OperandDef) []operandGroup {
	groups := make([]operandGroup, 0, len(defs))
	for i := range defs {
		if defs[i].Arity == Paired {
			groups[len(groups)-1].size++
		} else {
			groups = append(groups, operandGroup{defs[i].Arity, 1})
		}
	}
	return groups
}

// segmentSizesAttr counts the values of each group. MLIR wants it when more than one count can vary.
const segmentSizesAttr = "operandSegmentSizes"

func varyingGroups(groups []operandGroup) (n int) {
	for _, group := range groups {
		if group.arity != One {
			n++
		}
	}
	return n
}

// TypeSet is the types that an operand may have.
type TypeSet struct {
	Name     string
	Contains func(Type) bool
	Only     Type // set if there is just one
}

// AnyType holds every type.
var AnyType = TypeSet{Name: "any type", Contains: func(Type) bool { return true }}

// OneOf holds the given types.
func OneOf(types ...Type) TypeSet {
	set := TypeSet{Name: join(types, " or "), Contains: func(t Type) bool { return slices.Contains(types, t) }}
	if len(types) == 1 {
		set.Only = types[0]
	}
	return set
}

// TypesLike holds every type whose Go type is T.
func TypesLike[T Type](name string) TypeSet {
	return TypeSet{Name: name, Contains: func(t Type) bool { _, ok := t.(T); return ok }}
}

// Or holds the types of both sets.
func (s TypeSet) Or(other TypeSet) TypeSet {
	return TypeSet{Name: s.Name + " or " + other.Name, Contains: func(t Type) bool { return s.Contains(t) || other.Contains(t) }}
}

// AttrDef describes an attribute. One with a Default is optional too.
type AttrDef struct {
	Name     string
	Values   AttrSet
	Optional bool
	Default  Attr
}

// AttrSet is the values that an attribute may have.
type AttrSet struct {
	Name     string
	Contains func(Attr) bool
	// Custom syntax leaves out an integer's type and an enumeration's kind. These give them back.
	Type  Type
	Enum  string
	Cases []string
}

// AttrsLike holds every attribute whose Go type is T.
func AttrsLike[T Attr](name string) AttrSet {
	return AttrSet{Name: name, Contains: func(a Attr) bool { _, ok := a.(T); return ok }}
}

// The plain kinds of attribute.
var (
	Bools   = AttrsLike[Bool]("a boolean")
	Strings = AttrsLike[String]("a string")
)

// Ints holds the integers of one type.
func Ints(t Type) AttrSet {
	return AttrSet{Name: "an integer of type " + t.String(), Type: t, Contains: func(a Attr) bool {
		n, ok := a.(Int)
		return ok && n.Type == t
	}}
}

// Floats holds the floating-point numbers of one type.
func Floats(t Type) AttrSet {
	return AttrSet{Name: "a number of type " + t.String(), Type: t, Contains: func(a Attr) bool {
		x, ok := a.(Float)
		return ok && x.Type == t
	}}
}

// Or holds the attributes of both sets.
func (s AttrSet) Or(other AttrSet) AttrSet {
	return AttrSet{Name: s.Name + " or " + other.Name, Contains: func(a Attr) bool { return s.Contains(a) || other.Contains(a) }}
}

// Enums holds the cases of one enumeration.
func Enums(kind string, cases ...string) AttrSet {
	name := fmt.Sprintf("#%s<%s>", kind, strings.Join(cases, "|"))
	return AttrSet{Name: name, Enum: kind, Cases: cases, Contains: func(a Attr) bool {
		e, ok := a.(Enum)
		return ok && e.Kind == kind && slices.Contains(cases, e.Case)
	}}
}

// Case is the enumeration's case of this name.
func (s AttrSet) Case(name string) Enum { return Enum{Kind: s.Enum, Case: name} }

// OperandIndex is the place of the named operand, or -1.
func (d *OpDef) OperandIndex(name string) int {
	for i := range d.Operands {
		if d.Operands[i].Name == name {
			return i
		}
	}
	return -1
}

// Attr finds the named attribute's description.
func (d *OpDef) Attr(name string) (AttrDef, bool) {
	for i := range d.Attrs {
		if d.Attrs[i].Name == name {
			return d.Attrs[i], true
		}
	}
	return AttrDef{}, false
}

// Mnemonic is the row's name without its dialect; for a variant, what sets it apart.
func (d *OpDef) Mnemonic() string {
	if variant, ok := d.Variant.Value.(String); ok {
		return string(variant)
	}
	_, name, _ := strings.Cut(d.Name, ".")
	return name
}

func (d *OpDef) String() string {
	if d.Variant.Value != nil {
		return d.Mnemonic()
	}
	return d.Name
}

// Dialect is a table of ops.
type Dialect struct {
	Name string
	Ops  []*OpDef
	// Types and Attrs read what follows !name.mnemonic and #name.mnemonic. Any other is kept as its text.
	Types map[string]func(*Parser) Type
	Attrs map[string]func(*Parser) Attr
	// NamedTypes, unless nil, are all the dialect's other types.
	NamedTypes []Named
}

// Define adds a row. A name without the dialect's prefix gets it, unless the row is a variant of another dialect's op.
func (d *Dialect) Define(row OpDef) *OpDef {
	if row.Variant.Value == nil {
		row.Name = d.Name + "." + row.Name
	}
	d.Ops = append(d.Ops, &row)
	return &row
}
