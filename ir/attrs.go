package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewright/tilewright/diag"
)

// Attr is a constant attached to an op. It never changes once attached, and String gives its MLIR text.
// A dialect may add its own.
type Attr interface {
	String() string
}

// Int is an integer attribute.
type Int struct {
	Value int64
	Type  Type
}

// Int32 is an integer attribute of type i32.
func Int32(n int) Int { return Int{int64(n), I32} }

func (a Int) String() string { return strconv.FormatInt(a.Value, 10) + " : " + a.Type.String() }

// Bool is a boolean attribute.
type Bool bool

func (a Bool) String() string { return strconv.FormatBool(bool(a)) }

// Flag is MLIR's unit attribute, which says all by being there.
type Flag struct{}

func (Flag) String() string { return "unit" }

// String is a string attribute.
type String string

func (a String) String() string {
	text := append(make([]byte, 0, len(a)+2), '"')
	for _, c := range []byte(a) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			text = fmt.Appendf(text, `\%02X`, c)
		} else {
			text = append(text, c)
		}
	}
	return string(append(text, '"'))
}

// Symbol refers to a function or another named op.
type Symbol string

func (a Symbol) String() string { return "@" + bareOrQuoted(string(a)) }

func bareOrQuoted(name string) string {
	if name == "" || !isWordRune(rune(name[0])) || name[0] <= '9' ||
		strings.ContainsFunc(name, func(r rune) bool { return !isWordRune(r) && r != '.' }) {
		return String(name).String()
	}
	return name
}

// Enum is a case of a dialect's enumeration, such as #ttkernel.thread<compute>.
type Enum struct{ Kind, Case string }

func (a Enum) String() string { return "#" + a.Kind + "<" + a.Case + ">" }

// Record is a dialect's attribute of named integers, such as #ttir<flattened_compat batch_size = 1, input_height = 8>.
type Record struct {
	Kind   string // with its dialect, as in "ttir.flattened_compat"
	Fields []Field
}

// Field is an entry of a Record.
type Field struct {
	Name  string
	Value int
}

func (f Field) String() string { return f.Name + " = " + strconv.Itoa(f.Value) }

// Get is the named field, or 0.
func (a Record) Get(name string) int {
	for _, f := range a.Fields {
		if f.Name == name {
			return f.Value
		}
	}
	return 0
}

func (a Record) String() string {
	return "#" + strings.Replace(a.Kind, ".", "<", 1) + " " + join(a.Fields, ", ") + ">"
}

// Verbatim is an attribute that is kept as its text: any that the parser has no other type for.
type Verbatim string

func (a Verbatim) String() string { return string(a) }

// Location is a position as an attribute.
type Location struct{ diag.Pos }

func (a Location) String() string {
	if !a.Known() {
		return "loc(unknown)"
	}
	place := a.Place()
	return fmt.Sprintf("loc(%v:%d:%d)", String(place.File), place.Line, place.Column)
}

// FunctionType is a function's signature. It appears only as an attribute.
type FunctionType struct{ Inputs, Results []Type }

func (a FunctionType) String() string {
	results := join(a.Results, ", ")
	if len(a.Results) != 1 {
		results = "(" + results + ")"
	}
	return "(" + join(a.Inputs, ", ") + ") -> " + results
}

// Array is a list of attributes.
type Array []Attr

func (a Array) String() string { return "[" + join(a, ", ") + "]" }

// IntArray is an Array of integers of one type, as in [0 : i32, 1 : i32].
func IntArray(t Type, values ...int) Array {
	array := make(Array, len(values))
	for i, v := range values {
		array[i] = Int{int64(v), t}
	}
	return array
}

// IntsOf lists the integers of an Int, a DenseArray or an Array of Ints. It reports false for any other attribute.
func IntsOf(attr Attr) ([]int, bool) {
	switch a := attr.(type) {
	case Int:
		return []int{int(a.Value)}, true
	case DenseArray:
		return a.Values, true
	case Array:
		values := make([]int, len(a))
		for i, element := range a {
			n, ok := element.(Int)
			if !ok {
				return nil, false
			}
			values[i] = int(n.Value)
		}
		return values, true
	}
	return nil, false
}

// DenseArray is a list of integers of one type.
type DenseArray struct {
	Type   Type
	Values []int
}

func (a DenseArray) String() string {
	text := []byte("array<" + a.Type.String())
	separator := ": "
	for _, v := range a.Values {
		text = strconv.AppendInt(append(text, separator...), int64(v), 10)
		separator = ", "
	}
	return string(text) + ">"
}

// NamedAttr is an entry of a Dict.
type NamedAttr struct {
	Name  string
	Value Attr
}

func (a NamedAttr) String() string {
	if _, ok := a.Value.(Flag); ok {
		return bareOrQuoted(a.Name)
	}
	return bareOrQuoted(a.Name) + " = " + a.Value.String()
}

// Dict is a dictionary of attributes.
type Dict []NamedAttr

func (d Dict) String() string { return "{" + join(d, ", ") + "}" }

// Get is the named entry, or nil.
func (d Dict) Get(name string) Attr {
	for _, a := range d {
		if a.Name == name {
			return a.Value
		}
	}
	return nil
}

// Set adds or replaces an entry. A nil value removes it.
func (d *Dict) Set(name string, value Attr) {
	*d = slices.DeleteFunc(*d, func(a NamedAttr) bool { return a.Name == name })
	if value != nil {
		*d = append(*d, NamedAttr{name, value})
	}
}
