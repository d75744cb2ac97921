package ttkernel

import "github.com/tilewright/tilewright/ir"

// The vocabulary of the rows: each function makes an operand from its name.
var (
	indexTypes = ir.OneOf(ir.Index, ir.I32)
	cbTypes    = ir.TypesLike[CB]("a circular buffer")

	i1           = typed(ir.OneOf(ir.I1))
	i8           = typed(ir.OneOf(ir.I8))
	i16          = typed(ir.OneOf(ir.I16))
	i32          = typed(ir.OneOf(ir.I32))
	ui32         = typed(ir.OneOf(ir.UI32))
	f32          = typed(ir.OneOf(ir.F32))
	index        = typed(indexTypes)
	onlyIndex    = typed(ir.OneOf(ir.Index))
	stored       = typed(ir.OneOf(ir.I8, ir.I16, ir.I32))
	anything     = typed(ir.AnyType)
	argument     = typed(ir.OneOf(ir.Index, ir.I32, ir.UI32, L1Addr).Or(cbTypes))
	cb           = typed(cbTypes)
	dataFormat   = typed(ir.OneOf(DataFormat))
	address      = typed(ir.OneOf(ir.I32, L1Addr, LocalSemaphore))
	dataAddress  = typed(ir.OneOf(ir.I32, L1Addr))
	wordAddress  = typed(ir.OneOf(L1Addr, LocalSemaphore))
	pointer      = typed(ir.OneOf(L1Pointer, L1Pointer16, L1Pointer8))
	semaphore    = typed(ir.OneOf(LocalSemaphore))
	nocAddr      = typed(ir.OneOf(NoCAddr))
	accessor     = typed(ir.OneOf(Accessor))
	accessorArgs = typed(ir.OneOf(AccessorArgs))
	pageMapping  = typed(ir.OneOf(PageMapping))
	fabric       = typed(ir.OneOf(FabricConnections))

	srcA      = playing(ir.SrcA, cbTypes)
	srcB      = playing(ir.SrcB, cbTypes)
	packTo    = playing(ir.PackTo, cbTypes)
	tileIndex = playing(ir.TileIndex, indexTypes)
	slotIn    = playing(ir.SlotIn, indexTypes)
	slotOut   = playing(ir.SlotOut, indexTypes)
	slotInOut = playing(ir.SlotInOut, indexTypes)
	slotSum   = playing(ir.SlotSum, indexTypes)

	// noc chooses a NoC other than the kernel's own.
	noc = optional(i8("noc"))

	ints = ir.Ints(ir.I32)
)

func typed(types ir.TypeSet) func(string) ir.OperandDef { return playing(ir.NoRole, types) }

func playing(role ir.Role, types ir.TypeSet) func(string) ir.OperandDef {
	return func(name string) ir.OperandDef { return ir.OperandDef{Name: name, Types: types, Role: role} }
}

// cbIndex is a CB given by its number, for emitc.call_opaque refuses a CB operand.
func cbIndex(name string, role ir.Role) ir.OperandDef { return playing(role, ir.OneOf(ir.I32))(name) }

func optional(o ir.OperandDef) ir.OperandDef {
	o.Arity = ir.Optional
	return o
}

func variadic(o ir.OperandDef) ir.OperandDef {
	o.Arity = ir.Variadic
	return o
}

func attr(name string, values ir.AttrSet) ir.AttrDef { return ir.AttrDef{Name: name, Values: values} }

func optionalAttr(name string, values ir.AttrSet) ir.AttrDef {
	return ir.AttrDef{Name: name, Values: values, Optional: true}
}

func defaulted(name string, values ir.AttrSet, value ir.Attr) ir.AttrDef {
	return ir.AttrDef{Name: name, Values: values, Default: value}
}
