package cpp

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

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
}

const (
	atom = iota
	product
	sum
	other

	unlimited = math.MaxUint32
	maxInline = 6 // operators in one expression
)

type use struct {
	count int
	block *ir.Block // of the last
}

func (e *emitter) countUses(block *ir.Block) {
	for _, op := range block.Ops {
		for _, v := range op.Operands {
			e.uses[v] = use{e.uses[v].count + 1, block}
		}
		for _, region := range op.Regions {
			e.countUses(region)
		}
	}
}

// define writes a value where it is used if that reads well, and otherwise declares it.
func (e *emitter) define(op *ir.Op, block *ir.Block) {
	v := op.Result()
	if n, ok := arith.ConstantOf(v); ok {
		e.values[v] = expression{text: literal(n, v.Type), limit: int64(uint32(n))}
		return
	}
	if op.Def == ttkernel.TensorAccessorArgs { // 0.59 describes a buffer by its address and page size alone
		return
	}
	arg, isArg := e.kernel.ArgOf(v)
	if isArg && arg.Kind == launch.CBIndex {
		e.declare("constexpr ", v, expression{text: strconv.Itoa(arg.Ref), limit: int64(arg.Ref)})
		return
	}
	x := e.compute(op)
	if isArg && arg.Kind == launch.PerCore && lo.Min(arg.Values) >= 0 {
		x.limit = int64(lo.Max(arg.Values))
	}
	movable := op.Def.Effect == ir.Pure || arith.FunctionOf(op) != nil
	if u := e.uses[v]; movable && v.Name == "" && u.count == 1 && u.block == block && x.size <= maxInline {
		e.values[v] = x
		return
	}
	e.declare(lo.Ternary(e.uses[v].count == 0, "[[maybe_unused]] const ", "const "), v, x)
}

func (e *emitter) declare(qualifier string, v *ir.Value, x expression) {
	e.line(qualifier, cppType(v.Type), " ", e.name(v, e.hint(v), x.limit), " = ", x.text, ";")
}

func (e *emitter) name(v *ir.Value, hint string, limit int64) string {
	if hint = ir.Identifier(hint); reserved(hint) {
		hint = "my_" + strings.ToLower(hint) + "_v"
	}
	e.values[v] = expression{text: e.names.Name(hint), limit: limit}
	return e.values[v].text
}

func (e *emitter) hint(v *ir.Value) string {
	switch {
	case v.Name != "":
		return v.Name
	case v.Op == nil:
	case v.Op.Def == ttkernel.GetWritePtr:
		return e.values[v.Op.Operands[0]].text + "_back"
	case v.Op.Def == ttkernel.GetReadPtr:
		return e.values[v.Op.Operands[0]].text + "_front"
	}
	return "v"
}

func (e *emitter) compute(op *ir.Op) expression {
	x := expression{precedence: precedenceOf(op), limit: min(e.limitOf(op), unlimited), size: 1}
	for _, v := range op.Operands {
		x.size += e.values[v].size
	}
	if op.Def == arith.CmpI {
		symbols := [...]string{"==", "!=", "<", "<=", ">", ">=", "<", "<=", ">", ">="}
		x.text = e.operand(op, op.Operands[0]) + " " + symbols[arith.PredicateOf(op)] + " " + e.operand(op, op.Operands[1])
	} else {
		x.text = e.expand(op)
	}
	if mask := arith.Mask(op.Result().Type); op.Def == arith.TruncI || mask != -1 && op.Def != arith.CmpI && arith.FunctionOf(op) != nil {
		x.text, x.precedence, x.limit = fmt.Sprintf("(%s) & %d", x.text, uint32(mask)), other, int64(uint32(mask))
	}
	if op.Def == arith.MinSI || op.Def == arith.MaxSI || e.needsSign(op) && op.Def != arith.CmpI {
		x.text, x.precedence = "uint32_t("+x.text+")", atom
	}
	return x
}

func (e *emitter) mayBeNegative(v *ir.Value) bool { return e.values[v].limit > math.MaxInt32 }

func (e *emitter) needsSign(op *ir.Op) bool {
	return arith.Signed(op) && slices.ContainsFunc(op.Operands, e.mayBeNegative)
}

// operand is a value as the op needs it written.
func (e *emitter) operand(op *ir.Op, v *ir.Value) string {
	x, outer := e.values[v], precedenceOf(op)
	switch {
	case e.needsSign(op):
		return e.signed(v)
	case x.precedence == atom || outer == atom && op.Def.Cpp != "$in":
		return x.text
	case x.precedence < outer && (outer != other || op.Def == arith.CmpI):
		return x.text
	case x.precedence == outer && outer != other && v == op.Operands[0] && v != op.Operands[1]:
		return x.text
	}
	return "(" + x.text + ")"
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
	if arith.FunctionOf(op) != nil && slices.ContainsFunc(op.Operands, e.mayBeNegative) && op.Def != arith.AndI {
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
	switch {
	case of == ir.I1:
		return strconv.FormatBool(n != 0)
	case of == ir.F32:
		return fmt.Sprintf("__builtin_bit_cast(float, 0x%08xu)", uint32(n))
	case n < 0:
		return fmt.Sprintf("uint32_t(%d)", n)
	}
	return strconv.Itoa(int(n))
}

func attribute(attr ir.Attr) string {
	if n, ok := attr.(ir.Int); ok {
		return strconv.FormatInt(n.Value, 10)
	}
	return attr.String()
}

func cppType(t ir.Type) string {
	switch t {
	case ir.I1:
		return "bool"
	case ir.F32:
		return "float"
	case ttkernel.NoCAddr:
		return "uint64_t"
	case ttkernel.Accessor, ttkernel.PageMapping, ttkernel.L1Pointer, ttkernel.L1Pointer16, ttkernel.L1Pointer8:
		return "auto"
	}
	return "uint32_t"
}
