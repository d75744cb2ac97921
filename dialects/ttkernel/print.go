package ttkernel

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// DPrint prints from a kernel. Its format is the inside of a C string, in which {} stands for a value, and {{ and }} for braces.
var DPrint = define(row{
	Name: "dprint", Operands: operands{variadic(anything("argv"))},
	Attrs:   attrs{attr("fmt", ir.Strings)},
	Syntax:  "($fmt‹, $argv›)",
	Threads: chip.Movers | chip.Math, Cpp: "tw::print({$fmt}‹, $argv›)", CppFor: printCpp, Header: "tilewright/print.h", Check: checkPrint,
})

// PrintFormat is the format that prints these texts, with a value between each two.
func PrintFormat(texts []string) ir.String {
	doubled := strings.NewReplacer("{", "{{", "}", "}}")
	return ir.String(strings.Join(lo.Map(texts, func(text string, _ int) string { return escape(doubled.Replace(text)) }), "{}"))
}

// PrintTexts is the inverse of PrintFormat, for an op's format.
func PrintTexts(op *ir.Op) (texts []string, err error) {
	format, err := strconv.Unquote(`"` + strings.ReplaceAll(op.TextAttr("fmt"), "\n", `\n`) + `"`)
	if err != nil {
		return nil, fmt.Errorf("has a format that is not the inside of a C string: %w", err)
	}
	const value = "\x00" // which ends a C string, so that no text can hold it
	if strings.Contains(format, value) {
		return nil, fmt.Errorf("cannot print %q, which ends a string on the device", value)
	}
	return strings.Split(strings.NewReplacer("{{", "{", "}}", "}", "{}", value).Replace(format), value), nil
}

// escape writes as numbers all that C++, a template or tt-mlir's count of {} could take for more than text.
func escape(text string) string {
	var escaped strings.Builder
	for _, c := range []byte(text) {
		switch {
		case c == '\n':
			escaped.WriteString(`\n`)
		case c < ' ' || c > '~' || strings.IndexByte(`"\?${}`, c) >= 0:
			fmt.Fprintf(&escaped, `\%03o`, c)
		default:
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

func printCpp(op *ir.Op) ir.Template {
	texts, _ := PrintTexts(op) // checkPrint has read them
	literals := lo.Map(texts, func(text string, _ int) string { return `"` + escape(text) + `"` })
	return ir.Template(strings.Replace(string(op.Def.Cpp), "$fmt", strings.Join(literals, ", "), 1))
}

func checkPrint(op *ir.Op) error {
	texts, err := PrintTexts(op)
	if err == nil && len(texts)-1 != len(op.Operands) {
		return fmt.Errorf("has %d values for the %d places in its format", len(op.Operands), len(texts)-1)
	}
	return err
}
