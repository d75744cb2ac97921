package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Type is the type of a value. Types compare with ==, and String gives their MLIR text.
type Type interface {
	fmt.Stringer
	IsType()
}

// Named is a type that has no parameters worth taking apart: its text is all there is to it.
type Named string

// The built-in scalar types.
const (
	I1    Named = "i1"
	I8    Named = "i8"
	I16   Named = "i16"
	I32   Named = "i32"
	I64   Named = "i64"
	SI32  Named = "si32"
	UI8   Named = "ui8"
	UI16  Named = "ui16"
	UI32  Named = "ui32"
	Index Named = "index"
	BF16  Named = "bf16"
	F16   Named = "f16"
	F32   Named = "f32"
	F64   Named = "f64"
)

// IsType marks a Type.
func (Named) IsType()          {}
func (t Named) String() string { return string(t) }

// IsFloat reports whether t is a floating-point type.
func IsFloat(t Type) bool { return t == BF16 || t == F16 || t == F32 || t == F64 }

// Width is the number of bits in an integer or floating-point type, as MLIR stores it, or 0 for any other type.
func Width(t Type) int {
	name, _ := t.(Named)
	switch name {
	case I32, F32:
		return 32
	case Index, F64:
		return 64
	case BF16, F16:
		return 16
	}
	sign, digits, _ := strings.Cut(string(name), "i")
	if n, err := strconv.Atoi(digits); err == nil && 0 < n && n <= 64 && (sign == "" || sign == "s" || sign == "u") {
		return n
	}
	return 0
}

// MaxRank is the most dimensions that a Shape can have.
const MaxRank = 8

// Shape is a comparable list of dimensions.
type Shape struct {
	rank int
	dims [MaxRank]int
}

// NewShape makes a shape. The caller has checked that there are at most MaxRank dimensions.
func NewShape(dims ...int) Shape {
	var s Shape
	s.rank = copy(s.dims[:], dims)
	return s
}

// Dims is a copy of the dimensions.
func (s Shape) Dims() []int { return slices.Clone(s.dims[:s.rank]) }

// Rank is the number of dimensions.
func (s Shape) Rank() int { return s.rank }

// Elements is the product of the dimensions.
func (s Shape) Elements() int {
	n := 1
	for _, d := range s.dims[:s.rank] {
		n *= d
	}
	return n
}

// prefix is the shape as it stands before an element type.
func (s Shape) prefix() string {
	var text strings.Builder
	for _, d := range s.dims[:s.rank] {
		text.WriteString(strconv.Itoa(d))
		text.WriteByte('x')
	}
	return text.String()
}

// Tensor is a ranked tensor type. Encoding is nil, or an Enum or Verbatim, which are comparable.
type Tensor struct {
	Shape    Shape
	Element  Type
	Encoding Attr
}

// IsType marks a Type.
func (Tensor) IsType()          {}
func (t Tensor) String() string { return shaped("tensor", t.Shape, t.Element, t.Encoding) }

// MemRef is the type of a buffer. Layout and Space are nil, or an Enum or Verbatim, which are comparable.
type MemRef struct {
	Shape         Shape
	Element       Type
	Layout, Space Attr
}

// IsType marks a Type.
func (MemRef) IsType()          {}
func (t MemRef) String() string { return shaped("memref", t.Shape, t.Element, t.Layout, t.Space) }

func shaped(kind string, shape Shape, element Type, attrs ...Attr) string {
	text := kind + "<" + shape.prefix() + element.String()
	for _, a := range attrs {
		if a != nil {
			text += ", " + a.String()
		}
	}
	return text + ">"
}

// TypesOf lists the types of the values that are present.
func TypesOf(values []*Value) []Type {
	types := make([]Type, 0, len(values))
	for _, v := range values {
		if v != nil {
			types = append(types, v.Type)
		}
	}
	return types
}

func join[T fmt.Stringer](items []T, separator string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, separator)
}
