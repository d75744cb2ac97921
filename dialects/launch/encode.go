package launch

import (
	"encoding/hex"
	"reflect"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

func (p *Program) String() string { return encode(reflect.ValueOf(*p)).String() }

func (k *Kernel) String() string { return encode(reflect.ValueOf(*k)).String() }

// encode turns a struct into a dictionary of the fields that are set, so that a new field needs no new code.
func encode(v reflect.Value) ir.Attr {
	switch value := v.Interface().(type) {
	case diag.Pos:
		return ir.Location{Pos: value}
	case chip.Format:
		return ir.String(value.String())
	case chip.Thread:
		return ir.String(value.String())
	case chip.Rect:
		return ir.DenseArray{Type: ir.I32, Values: []int{value.First.X, value.First.Y, value.Last.X, value.Last.Y}}
	case []int:
		return ir.DenseArray{Type: ir.I64, Values: value}
	case []byte:
		return ir.String(hex.EncodeToString(value))
	}
	switch v.Kind() {
	case reflect.Struct:
		var dict ir.Dict
		for field, value := range v.Fields() {
			if field.IsExported() && !value.IsZero() {
				dict.Set(key(field), encode(value))
			}
		}
		return dict
	case reflect.Slice:
		return ir.Array(lo.Times(v.Len(), func(i int) ir.Attr { return encode(v.Index(i)) }))
	case reflect.String:
		return ir.String(v.String())
	case reflect.Bool:
		return ir.Bool(v.Bool())
	case reflect.Pointer:
		return encode(v.Elem())
	}
	switch {
	case v.CanFloat():
		return ir.Float{Value: v.Float(), Type: ir.F64}
	case v.CanUint():
		return ir.Int{Value: int64(v.Uint()), Type: ir.I64}
	}
	return ir.Int{Value: v.Int(), Type: ir.I64}
}

// key is a field's name in the dictionary: its key tag, or else its name in snake case.
func key(field reflect.StructField) string {
	return lo.CoalesceOrEmpty(field.Tag.Get("key"), lo.SnakeCase(field.Name))
}
