package launch

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

// Decode turns the dictionaries of a module that was just parsed back into its Program and Kernels. Its error is a diag.List.
func Decode(module *ir.Op) error {
	if dict, ok := module.Attr(ProgramAttr).(ir.Dict); ok {
		if version, _ := dict.Get("version").(ir.Int); version.Value != Version {
			fault := diag.New(diag.Unsupported, module.Pos, "the program is saved in format version %d, and this Tilewright reads version %d", version.Value, Version)
			return diag.List{fault.WithFix("use the release that saved it, or a later one")}
		}
	}
	faults := decodeAttr(module, ProgramAttr, &Program{})
	for _, op := range module.Body().Ops {
		faults = append(faults, decodeAttr(op, KernelAttr, &Kernel{})...)
	}
	return faults.Err()
}

func decodeAttr(op *ir.Op, name string, into ir.Attr) (faults diag.List) {
	if attr := op.Attr(name); attr != nil {
		if err := decode(attr, reflect.ValueOf(into).Elem()); err != nil {
			faults.Addf(diag.BadDeclaration, op.Pos, "%s%v", name, err)
		}
		op.Attrs.Set(name, into)
	}
	return faults
}

// decode is the inverse of encode. Its error starts with the path to the fault.
func decode(attr ir.Attr, into reflect.Value) error {
	switch a := attr.(type) {
	case ir.Dict:
		if into.Kind() == reflect.Pointer {
			into.Set(reflect.New(into.Type().Elem()))
			into = into.Elem()
		}
		if into.Kind() == reflect.Struct {
			return decodeStruct(a, into)
		}
	case ir.Array:
		if into.Kind() == reflect.Slice {
			return decodeSlice(a, into)
		}
	default:
		if value, ok := decodeLeaf(attr, into); ok {
			into.Set(reflect.ValueOf(value).Convert(into.Type()))
			return nil
		}
	}
	return fmt.Errorf(" cannot be %.80s", attr)
}

func decodeStruct(dict ir.Dict, into reflect.Value) error {
	fields := slices.Collect(into.Type().Fields())
	for _, entry := range dict {
		i := slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.IsExported() && key(f) == entry.Name })
		if i < 0 {
			return fmt.Errorf(" has an unknown entry %.80q", entry.Name)
		}
		if err := decode(entry.Value, into.Field(i)); err != nil {
			return fmt.Errorf(".%s%w", entry.Name, err)
		}
	}
	return nil
}

func decodeSlice(array ir.Array, into reflect.Value) error {
	into.Set(reflect.MakeSlice(into.Type(), len(array), len(array)))
	for i, element := range array {
		if err := decode(element, into.Index(i)); err != nil {
			return fmt.Errorf("[%d]%w", i, err)
		}
	}
	return nil
}

// decodeLeaf gives a value that converts to the type of like.
func decodeLeaf(attr ir.Attr, like reflect.Value) (value any, ok bool) {
	text, isText := attr.(ir.String)
	array, isArray := attr.(ir.DenseArray)
	switch like.Interface().(type) {
	case diag.Pos:
		location, ok := attr.(ir.Location)
		return location.Pos, ok
	case chip.Format:
		return chip.FormatNamed(string(text))
	case chip.Thread:
		thread, ok := map[ir.String]chip.Thread{"reader": chip.Reader, "writer": chip.Writer, "compute": chip.Compute}[text]
		return thread, ok
	case chip.Rect:
		if v := array.Values; len(v) == 4 {
			return chip.Rect{First: chip.Core{X: v[0], Y: v[1]}, Last: chip.Core{X: v[2], Y: v[3]}}, true
		}
		return nil, false
	case []int:
		return array.Values, isArray
	case []byte:
		data, err := hex.DecodeString(string(text))
		return data, isText && err == nil
	}
	switch a := attr.(type) {
	case ir.Bool:
		return a, like.Kind() == reflect.Bool
	case ir.Float:
		return a.Value, like.CanFloat()
	case ir.Int:
		return a.Value, like.CanInt() && !like.OverflowInt(a.Value) || like.CanUint() && !like.OverflowUint(uint64(a.Value))
	}
	return text, isText && like.Kind() == reflect.String
}
