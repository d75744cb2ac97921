package ttkernel

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// SFPU ops call functions of our own, which the simulator matches bit for bit. These headers hold them.
const (
	sfpuHeader         = "tilewright/sfpu.h"
	arithmeticHeader   = "tilewright/sfpu/arithmetic.h"
	compareHeader      = "tilewright/sfpu/compare.h"
	exponentialHeader  = "tilewright/sfpu/exponential.h"
	activationHeader   = "tilewright/sfpu/activation.h"
	trigonometryHeader = "tilewright/sfpu/trigonometry.h"
	integerHeader      = "tilewright/sfpu/integer.h"
	typecastHeader     = "tilewright/sfpu/typecast.h"
	coarseHeader       = "tilewright/coarse.h"
)

var twoSlots = operands{slotIn("dst0_index"), slotIn("dst1_index"), slotOut("odst_index")}

// sfpuRow is the row of an op whose C++ is our function of the same name.
func sfpuRow(name, header string, init *ir.OpDef, args ...ir.OperandDef) row {
	return row{Name: name, Operands: args, Threads: chip.Math, Init: init, Cpp: ir.Template("tw::sfpu::"+name) + ir.Arguments(args), Header: header}
}

func sfpuOp(name, header string, init *ir.OpDef, args ...ir.OperandDef) *ir.OpDef {
	return define(sfpuRow(name, header, init, args...))
}

// floatScalarOp adds a row whose operands after its slot are a float32's bits. Those that are constants are printed as numbers.
func floatScalarOp(name, header string, init *ir.OpDef, args ...ir.OperandDef) *ir.OpDef {
	return define(withFloatScalars(sfpuRow(name, header, init, args...)))
}

func withFloatScalars(r row) row {
	r.CppFor = func(op *ir.Op) ir.Template {
		call := string(r.Cpp)
		for _, scalar := range r.Operands[1:] {
			bits, constant := arith.ConstantOf(op.Operand(scalar.Name))
			if x := math.Float32frombits(uint32(bits)); constant && math.Abs(float64(x)) <= math.MaxFloat32 {
				call = strings.Replace(call, "$"+scalar.Name, FloatLiteral(x), 1)
			}
		}
		return ir.Template(call)
	}
	return r
}

// sfpuCall adds a row that tt-mlir has no op for.
func sfpuCall(r row) *ir.OpDef { return call("tw::"+r.Name, r) }

// FloatLiteral is a finite number as C++.
func FloatLiteral(x float32) string {
	digits := strconv.FormatFloat(float64(x), 'g', -1, 32)
	if !strings.ContainsAny(digits, ".e") {
		digits += ".0"
	}
	return digits + "f"
}

// sfpuInit adds the row of an init. Our functions keep nothing in the vector unit, so one call serves them all.
func sfpuInit(r row) *ir.OpDef {
	r.Threads, r.Unit, r.Cpp, r.Header = chip.Math, ir.VectorUnit, "tw::sfpu::init()", sfpuHeader
	return define(r)
}

// typedBy gives a row an attribute that names its format, printed after the operands.
func typedBy(name string, r row) row {
	r.Attrs = attrs{attr(name, ttcore.DataTypes)}
	r.Syntax = ir.Template(strings.Replace(string(ir.Arguments(r.Operands)), ")", ", $"+name+")", 1))
	return r
}

// withIntegerForm has a row call another function when its format is one of integers.
func withIntegerForm(r row) row {
	forFloats := r.Cpp
	forIntegers := ir.Template(strings.Replace(string(forFloats), "(", "_int(", 1))
	r.CppFor = func(op *ir.Op) ir.Template {
		if FormatAttr(op, "dtype").IsInteger() {
			return forIntegers
		}
		return forFloats
	}
	return r
}

// FormatAttr is the format that an attribute of the op names. It is not Valid if the chip has no such format.
func FormatAttr(op *ir.Op, name string) chip.Format {
	format, _ := chip.FormatNamed(op.TextAttr(name))
	return format
}

// typecastCall names a function for each pair of formats that DST tells apart.
func typecastCall(op *ir.Op) ir.Template {
	from, to := CastFormats(op)
	return ir.Template(fmt.Sprintf("tw::sfpu::cast_%v_to_%v($dst0_index)", from, to))
}

// CastFormats is what a typecast converts between. Any float is read as F32, and any unsigned integer as UInt32.
// A block format is BF16 until it is packed.
func CastFormats(op *ir.Op) (from, to chip.Format) {
	from, to = FormatAttr(op, "in_dtype"), FormatAttr(op, "out_dtype")
	switch {
	case !from.IsInteger():
		from = chip.F32
	case from != chip.Int32:
		from = chip.UInt32
	}
	if to.IsBlock() {
		to = chip.BF16
	}
	return from, to
}
