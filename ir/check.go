package ir

import (
	"errors"
	"fmt"
)

// Check compares the op with its row. It does not look at the ops inside it.
func (op *Op) Check() error {
	def := op.Def
	if err := checkValues("operand", op.Operands, def.Operands); err != nil {
		return err
	}
	if err := checkValues("result", op.Results, def.Results); err != nil {
		return err
	}
	for _, want := range def.Attrs {
		switch a := op.Attrs.Get(want.Name); {
		case a == nil && !want.Optional && want.Default == nil:
			return fmt.Errorf("attribute %s is missing", want.Name)
		case a != nil && !want.Values.Contains(a):
			return fmt.Errorf("attribute %s must be %s, not %v", want.Name, want.Values.Name, a)
		}
	}
	if len(op.Regions) != def.Regions {
		return fmt.Errorf("has %d regions, not %d", len(op.Regions), def.Regions)
	}
	for _, region := range op.Regions {
		for _, inner := range region.Ops {
			if (inner.Def.Terminator || inner.Def.NoReturn) && inner != region.Last() {
				return errors.New(inner.Def.Name + " must end its block")
			}
		}
	}
	if def.Check != nil {
		return def.Check(op)
	}
	return nil
}

func checkValues(kind string, values []*Value, defs []OperandDef) error {
	variadic := len(defs) > 0 && defs[len(defs)-1].Arity == Variadic
	if len(values) != len(defs) && (!variadic || len(values) < len(defs)-1) {
		return fmt.Errorf("has %d %ss, not %d", len(values), kind, len(defs))
	}
	for i, v := range values {
		switch def := &defs[min(i, len(defs)-1)]; {
		case def.Arity == Paired && (v == nil) != (values[i-1] == nil):
			return fmt.Errorf("%ss %s and %s go together", kind, defs[i-1].Name, def.Name)
		case v == nil && (def.Arity == One || def.Arity == Variadic):
			return fmt.Errorf("%s %s is missing", kind, def.Name)
		case v != nil && !def.Types.Contains(v.Type):
			return fmt.Errorf("%s %s must be %s, not %v", kind, def.Name, def.Types.Name, v.Type)
		}
	}
	return nil
}
