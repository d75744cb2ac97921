package ttir

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// The rules for formats. Nothing is promoted in silence, except that Bfp8 and Bfp4,
// which are short forms of bf16, may meet bf16 in arithmetic.

func anyFormat(*ir.Op) (chip.Format, error) { return 0, nil }

func oneFormat(op *ir.Op) (chip.Format, error) { return commonFormat(op.Operands) }

func floatFormat(op *ir.Op) (chip.Format, error) {
	format, err := oneFormat(op)
	if err == nil && format.IsInteger() {
		return 0, fmt.Errorf("takes floating-point numbers, not %v: cast them first", format)
	}
	return format, err
}

// signedFormat is the rule of ops that also work on int32.
func signedFormat(op *ir.Op) (chip.Format, error) {
	format, err := oneFormat(op)
	if err == nil && format.IsInteger() && format != chip.Int32 {
		return 0, fmt.Errorf("takes floating-point numbers or %v, not %v: cast them first", chip.Int32, format)
	}
	return format, err
}

func commonFormat(operands []*ir.Value) (chip.Format, error) {
	formats := lo.Uniq(lo.Map(lo.Compact(operands), func(v *ir.Value, _ int) chip.Format { return Unpacked(FormatOf(v)) }))
	if len(formats) > 1 {
		return 0, fmt.Errorf("has operands of formats %v and %v: cast one to the other", formats[0], formats[1])
	}
	return formats[0], nil
}

// Unpacked is the format of whatever is computed from a tensor: its own, or bf16 for a block format.
func Unpacked(format chip.Format) chip.Format { return lo.Ternary(format.IsBlock(), chip.BF16, format) }
