// Package rowtest makes a valid op of any kernel row, for tests that go through the whole table.
package rowtest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

var (
	tiles = ttkernel.CB{Elements: 4, Element: ttcore.Tile{Format: chip.BF16}}
	types = []ir.Type{
		ir.I32, ir.Index, ir.I1, ir.I8, ir.I16, ir.UI32, ir.F32, tiles, ttkernel.CB{Elements: 4096, Element: ir.BF16},
		ttkernel.L1Addr, ttkernel.LocalSemaphore, ttkernel.L1Pointer, ttkernel.L1Pointer16, ttkernel.L1Pointer8, ttkernel.NoCAddr,
		ttkernel.Accessor, ttkernel.AccessorArgs, ttkernel.PageMapping, ttkernel.DataFormat, ttkernel.FabricConnections,
	}
	attrs = []ir.Attr{
		ir.Int32(1), ir.Int{Value: 1, Type: ir.I64}, ir.Bool(false), ir.Bool(true), ir.String("0"), ir.Flag{},
	}
)

// Sample tries operands, attributes and results until an op agrees with its row.
// Its operands are results of ops that [Kernel] puts before it.
func Sample(t testing.TB, def *ir.OpDef, random *rand.Rand) *ir.Op {
	t.Helper()
	var err error
	for range 2000 {
		op := guess(def, random)
		if err = op.Check(); err == nil {
			return op
		}
	}
	t.Fatalf("found no valid %v: the last %v", def, err)
	return nil
}

func guess(def *ir.OpDef, random *rand.Rand) *ir.Op {
	op := &ir.Op{Def: def, Regions: lo.Times(def.Regions, func(int) *ir.Block { return &ir.Block{} })}
	typeFor := func(o ir.OperandDef) ir.Type {
		if o.Types.Contains(ir.Named("!any")) {
			return ir.I32
		}
		return lo.SampleBy(lo.Filter(types, func(t ir.Type, _ int) bool { return o.Types.Contains(t) }), random.IntN)
	}
	for _, operand := range def.Operands {
		switch {
		case operand.Arity == ir.One || random.IntN(2) == 0:
			op.Operands = append(op.Operands, valueOf(typeFor(operand)))
		case operand.Arity != ir.Variadic:
			op.Operands = append(op.Operands, nil)
		}
	}
	for _, result := range def.Results {
		op.AddResult(typeFor(result))
	}
	for _, attr := range def.Attrs {
		cases := lo.Map(attr.Values.Cases, func(name string, _ int) ir.Attr { return attr.Values.Case(name) })
		choices := lo.Filter(slices.Concat(attrs, cases), func(a ir.Attr, _ int) bool { return attr.Values.Contains(a) })
		if !attr.Optional || random.IntN(2) == 0 {
			op.Attrs.Set(attr.Name, lo.SampleBy(choices, random.IntN))
		}
	}
	return op
}

// valueOf makes a value as a kernel would come by it.
func valueOf(t ir.Type) *ir.Value {
	one := func() *ir.Value { return valueOf(ir.I32) }
	result := func(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
		return ir.NewOp(def, diag.Pos{}, operands, t).Result()
	}
	switch t {
	case ir.I32, ir.Index, ir.I1, ir.I8, ir.I16, ir.F32:
		return arith.NewConstant(1, t, diag.Pos{}).Result()
	case ttkernel.LocalSemaphore:
		return result(ttkernel.GetSemaphore, one())
	case ttkernel.L1Pointer, ttkernel.L1Pointer16, ttkernel.L1Pointer8:
		return result(ttkernel.ReinterpretCast, valueOf(ttkernel.L1Addr))
	case ttkernel.NoCAddr:
		return result(ttkernel.GetNoCAddr, one(), one(), one(), nil)
	case ttkernel.AccessorArgs:
		return result(ttkernel.TensorAccessorArgs, one(), one(), nil)
	case ttkernel.Accessor:
		return result(ttkernel.TensorAccessor, valueOf(ttkernel.AccessorArgs), one(), one())
	case ttkernel.DataFormat:
		return result(ttkernel.GetDataformat, valueOf(tiles))
	case ttkernel.FabricConnections:
		return result(ttkernel.CreateFabricConnectionManager)
	}
	argument := result(ttkernel.GetCompileTimeArgVal)
	argument.Op.Attrs.Set("arg_index", ir.Int32(0))
	return argument
}

// Kernel puts ops, after those that make their operands, into a function of a thread that the first can run on.
func Kernel(name string, ops ...*ir.Op) *ir.Op {
	body := &ir.Block{}
	var add func(op *ir.Op)
	add = func(op *ir.Op) {
		for _, v := range lo.Compact(op.Operands) {
			add(v.Op)
		}
		body.Ops = append(body.Ops, op)
	}
	for _, op := range ops {
		add(op)
	}
	if !body.Last().Def.NoReturn {
		add(ir.NewOp(fn.Return, diag.Pos{}, nil))
	}
	function, threads := fn.New(name, diag.Pos{}, body), ops[0].Def.Threads
	function.Attrs.Set(ttkernel.ThreadAttr, ttkernel.ThreadTypes.Case(lo.Ternary(threads == 0 || threads&chip.Movers != 0, "noc", "compute")))
	return function
}

// Numbered gives each of an op's integers and CBs its place for a value, so that its C++ shows their order.
func Numbered(op *ir.Op) *ir.Op {
	for i, v := range op.Operands {
		if v != nil && v.Op.Def == arith.Constant {
			op.Operands[i] = arith.NewConstant(int32(i), v.Type, diag.Pos{}).Result()
		} else if v != nil && v.Op.Def == ttkernel.GetCompileTimeArgVal {
			v.Op.Attrs.Set("arg_index", ir.Int32(i))
		}
	}
	return op
}
