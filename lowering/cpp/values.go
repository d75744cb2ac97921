package cpp

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// expression is how a value is written where it is used.
//
// Integers are uint32_t, whose overflow is defined. An op that reads them as signed
// casts them, unless their limit shows that it makes no difference.
type expression struct {
	text       string
	precedence int   // of its outermost operator
	limit      int64 // as an unsigned number, it is at most this
	size       int   // the number of operators in it
	isInt      bool  // it is a plain number, which C++ takes for a signed int
}

const (
	atom = iota
	product
	sum
	other

	unlimited = math.MaxUint32
	maxInline = 6 // operators in one expression
)

// value is what the emitter knows of an ir.Value.
type value struct {
	expression
	uses  int
	block *ir.Block // of the last use
}

func (e *emitter) countUses() {
	ops, count := 0, 0
	for op := range e.function.Walk() {
		ops, count = ops+1, count+len(op.Results)
		for _, region := range op.Regions {
			count += len(region.Args)
		}
	}
	const bytesPerLine = 32
	e.out, e.lines = make([]byte, 0, ops*bytesPerLine), make([]diag.Pos, 0, ops)
	e.values = make(map[*ir.Value]*value, count)
	e.countIn(e.function.Body(), make([]value, count))
}

// countIn gives each value of a block one of the free entries, and returns the rest.
func (e *emitter) countIn(block *ir.Block, free []value) []value {
	enter := func(values []*ir.Value) {
		for _, v := range values {
			e.values[v], free = &free[0], free[1:]
		}
	}
	enter(block.Args)
	for _, op := range block.Ops {
		for _, v := range op.Operands {
			if v != nil {
				used := e.values[v]
				used.uses, used.block = used.uses+1, block
			}
		}
		for _, region := range op.Regions {
			free = e.countIn(region, free)
		}
		enter(op.Results)
	}
	return free
}

// define writes a value where it is used if that reads well, and otherwise declares it.
func (e *emitter) define(op *ir.Op, block *ir.Block) {
	v := op.Result()
	known := e.values[v]
	if err := arith.CheckWidth(op); err != nil {
		e.faults.Addf(diag.Unsupported, op.Pos, "%v", err)
	}
	if n, ok := arith.ConstantOf(v); ok {
		known.expression = expression{text: literal(n, v.Type), limit: int64(uint32(n)), isInt: n >= 0 && v.Type != ir.I1 && v.Type != ir.F32}
		return
	}
	if op.Def == ttkernel.TensorAccessorArgs {
		if e.kernel == nil { // our own programs describe a buffer by its address and page size alone
			e.declare("constexpr ", v, e.evaluate(op))
		}
		return
	}
	arg, isArg := e.kernel.ArgOf(v)
	if isArg && arg.Kind == launch.CBIndex {
		e.declare("constexpr ", v, expression{text: strconv.Itoa(arg.Ref), limit: int64(arg.Ref)})
		return
	}
	x := e.evaluate(op)
	if isArg && arg.Kind == launch.PerCore && lo.Min(arg.Values) >= 0 {
		x.limit = int64(lo.Max(arg.Values))
	}
	if isCast(op.Def) && x.text == e.values[op.Operands[0]].text && e.values[op.Operands[0]].size == 0 {
		known.expression = e.values[op.Operands[0]].expression // in C++ it changes nothing
		return
	}
	movable := op.Def.Effect == ir.Pure && coordinates[op.Def] == "" || arith.IsBinary(op.Def)
	if movable && v.Name == "" && known.uses == 1 && known.block == block && x.size <= maxInline {
		known.expression = x
		return
	}
	e.declare("const ", v, x)
}

func (e *emitter) declare(qualifier string, v *ir.Value, x expression) {
	e.line(qualifier, cppType(v.Type), " ", e.name(v, e.hint(v), x.limit), " = ", x.text, ";")
}

func (e *emitter) name(v *ir.Value, hint string, limit int64) string {
	name := e.names.name(hint)
	e.values[v].expression = expression{text: name, limit: limit}
	return name
}

func (e *emitter) hint(v *ir.Value) string {
	switch {
	case v.Name != "" || v.Op == nil:
	case coordinates[v.Op.Def] != "":
		return coordinates[v.Op.Def]
	case v.Op.Def == ttkernel.GetWritePtr:
		return e.values[v.Op.Operands[0]].text + "_back"
	case v.Op.Def == ttkernel.GetReadPtr:
		return e.values[v.Op.Operands[0]].text + "_front"
	}
	return v.Name
}

// coordinates are bytes in Metalium, which C++ would widen to a signed int. So they get variables.
var coordinates = map[*ir.OpDef]string{
	ttkernel.MyLogicalX: "core_x", ttkernel.MyLogicalY: "core_y", ttkernel.MyX: "own_x", ttkernel.MyY: "own_y",
}

var comparisons = [...]string{" == ", " != ", " < ", " <= ", " > ", " >= ", " < ", " <= ", " > ", " >= "}

func (e *emitter) evaluate(op *ir.Op) expression {
	x := expression{precedence: precedenceOf(op), limit: min(e.limitOf(op), unlimited), size: 1}
	for _, v := range op.Operands {
		if v != nil {
			x.size += e.values[v].size
		}
	}
	e.silence(op)
	text := e.scratch[:0]
	if op.Def == arith.CmpI {
		text = append(e.operand(text, op, 0, false), comparisons[arith.PredicateOf(op)]...)
		text = e.operand(text, op, 1, false)
	} else {
		text = e.expand(text, op)
	}
	e.scratch, x.text = text, string(text)
	isArithmetic := arith.IsBinary(op.Def) && op.Def != arith.CmpI
	switch mask := arith.Mask(op.Result().Type); {
	case mask != -1 && (isArithmetic || isCast(op.Def) && op.Def != arith.ExtUI):
		x.text, x.precedence, x.limit = fmt.Sprintf("(%s) & %d", x.text, uint32(mask)), other, int64(uint32(mask))
	case op.Def == arith.MinSI || op.Def == arith.MaxSI || op.Def == arith.FloorDivSI || op.Def == arith.CeilDivSI || isArithmetic && e.needsSign(op):
		x.text, x.precedence = "uint32_t("+x.text+")", atom
	case op.Def == arith.ExtUI && op.Operands[0].Type == ir.I1:
		x.text, x.limit = "uint32_t("+x.text+")", 1
	case isCast(op.Def):
		x.precedence, x.isInt = e.values[op.Operands[0]].precedence, e.values[op.Operands[0]].isInt
	case x.precedence == atom && hasOperator(text):
		x.precedence = other
	}
	return x
}

func isCast(def *ir.OpDef) bool {
	return def == arith.IndexCast || def == arith.ExtUI || def == arith.TruncI
}

// hasOperator reports whether an expression is more than one name or call: it has a space outside all brackets.
func hasOperator(text []byte) bool {
	depth := 0
	for _, c := range text {
		switch c {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth--
		case ' ':
			if depth == 0 {
				return true
			}
		}
	}
	return false
}

func (e *emitter) mayBeNegative(v *ir.Value) bool { return e.values[v].limit > math.MaxInt32 }

func (e *emitter) needsSign(op *ir.Op) bool {
	return arith.Signed(op) && slices.ContainsFunc(op.Operands, e.mayBeNegative)
}

// operand appends an operand as the op needs it written.
func (e *emitter) operand(text []byte, op *ir.Op, i int, enclosed bool) []byte {
	v := op.Operands[i]
	if e.needsSign(op) {
		return append(text, e.signed(v)...)
	}
	x, outer := e.values[v], precedenceOf(op)
	if x.isInt && e.wouldBeSigned(op, i) {
		return append(append(text, x.text...), 'u')
	}
	bindsTighter := x.precedence < outer && (outer != other || op.Def == arith.CmpI)
	if x.precedence == atom || enclosed || bindsTighter || x.precedence == outer && outer != other && i == 0 {
		return append(text, x.text...)
	}
	return append(append(append(text, '('), x.text...), ')')
}

// wouldBeSigned reports whether a plain number as this operand would make C++ work in signed ints.
func (e *emitter) wouldBeSigned(op *ir.Op, i int) bool {
	if !arith.IsBinary(op.Def) && op.Def != arith.Select || i != len(op.Operands)-2 {
		return false
	}
	return e.values[op.Operands[i+1]].isInt || op.Def == arith.ShLI || op.Def == arith.ShRUI || op.Def == arith.ShRSI
}

func (e *emitter) signed(v *ir.Value) string {
	if n, ok := arith.ConstantOf(v); ok && n != math.MinInt32 {
		return strconv.Itoa(int(n))
	}
	return "int32_t(" + e.values[v].text + ")"
}

func precedenceOf(op *ir.Op) int {
	switch op.Def {
	case arith.MulI, arith.DivSI, arith.DivUI, arith.RemSI, arith.RemUI:
		return product
	case arith.AddI, arith.SubI:
		return sum
	case arith.AndI, arith.OrI, arith.XOrI, arith.ShLI, arith.ShRSI, arith.ShRUI, arith.CmpI, arith.Select:
		return other
	}
	return atom
}

func (e *emitter) limitOf(op *ir.Op) int64 {
	limit := func(i int) int64 { return e.values[op.Operands[i]].limit }
	if arith.IsBinary(op.Def) && slices.ContainsFunc(op.Operands, e.mayBeNegative) && op.Def != arith.AndI {
		return unlimited
	}
	switch op.Def {
	case arith.AddI:
		return limit(0) + limit(1)
	case arith.MulI:
		return limit(0) * limit(1)
	case arith.DivSI, arith.DivUI, arith.ShRSI, arith.ShRUI, arith.IndexCast, arith.ExtUI:
		return limit(0)
	case arith.RemSI, arith.RemUI, arith.AndI, arith.MinSI:
		return min(limit(0), limit(1))
	case arith.MaxSI:
		return max(limit(0), limit(1))
	case arith.Select:
		return max(limit(1), limit(2))
	case ttkernel.MyLogicalX, ttkernel.MyLogicalY:
		return math.MaxUint8
	}
	return unlimited
}

func literal(n int32, of ir.Type) string {
	const smallNegative = 1 << 16 // beyond it, a number is more likely a pattern of bits
	switch {
	case of == ir.I1:
		return strconv.FormatBool(n != 0)
	case of == ir.F32:
		return fmt.Sprintf("__builtin_bit_cast(float, 0x%08xu)", uint32(n))
	case n < -smallNegative:
		return fmt.Sprintf("0x%08xu", uint32(n))
	case n < 0:
		return fmt.Sprintf("uint32_t(%d)", n)
	}
	return strconv.Itoa(int(n))
}

func cppType(t ir.Type) string {
	switch t {
	case ir.I1:
		return "bool"
	case ir.F32:
		return "float"
	case ttkernel.NoCAddr:
		return "uint64_t"
	case ttkernel.Accessor, ttkernel.AccessorArgs, ttkernel.PageMapping, ttkernel.L1Pointer, ttkernel.L1Pointer16, ttkernel.L1Pointer8:
		return "auto"
	}
	return "uint32_t"
}
