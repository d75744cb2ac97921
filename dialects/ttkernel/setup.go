package ttkernel

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// What a compute op needs set up before it. Lowering provides it, and the machine model checks it.

// FormatRoles are the parts of the engine that are each set to the format of a CB, and Reconfigurations the ops that do so.
var (
	FormatRoles      = [...]ir.Role{ir.SrcA, ir.SrcB, ir.PackTo}
	Reconfigurations = [...]*ir.OpDef{ReconfigDataFormatSrcA, ReconfigDataFormatSrcB, PackReconfigDataFormat}
)

// FormatsOf gives the CB that the op has for each of FormatRoles, by handle or by index, or nil.
// An op that sets them is a start-up or a reconfiguration; any other needs them set.
func FormatsOf(op *ir.Op) (cbs [len(FormatRoles)]*ir.Value, sets bool) {
	def := op.Def
	if def.Threads&chip.Compute == 0 {
		return cbs, false
	}
	for i, role := range FormatRoles {
		cbs[i] = op.OperandFor(role)
	}
	startsUp := def.Unit == ir.WholeCore
	if cbs[1] == nil && (startsUp || def == UnaryBcast || def == BinaryDestReuseTiles) { // these pass through both source registers
		cbs[1] = cbs[0]
	}
	return cbs, startsUp || slices.Contains(Reconfigurations[:], def)
}

// Companion makes the init or uninit that goes with an op. Its operands and attributes are the op's
// of the same role or name. An operand that the op leaves open is nil.
func Companion(def *ir.OpDef, of *ir.Op) *ir.Op {
	companion := ir.NewOp(def, of.Pos, make([]*ir.Value, len(def.Operands)))
	for i, operand := range def.Operands {
		switch {
		case operand.Role != ir.NoRole:
			companion.Operands[i] = of.OperandFor(operand.Role)
		case of.Def == ExperimentalTilizeBlock:
			companion.Operands[i] = of.Operand("block_c")
		default:
			companion.Operands[i] = of.Operand(operand.Name)
		}
	}
	for _, attr := range def.Attrs {
		if value := of.Attr(attr.Name); value != nil {
			companion.Attrs.Set(attr.Name, value)
		}
	}
	return companion
}

// InitAttrs is an init's attributes as text, for telling inits apart.
func InitAttrs(init *ir.Op) (text string) {
	for _, attr := range init.Def.Attrs {
		if value := init.Attr(attr.Name); value != nil {
			text += attr.Name + value.String()
		}
	}
	return text
}

// UseOf is the role of an op's operand: its row's, but that a broadcast product is added to its slot.
func UseOf(op *ir.Op, operand int) ir.Role {
	role := op.Def.Operands[operand].Role
	if role == ir.SlotOut && op.Def == BinaryBcast && op.TextAttr(binaryType.Name) == "mul" {
		return ir.SlotSum
	}
	return role
}

// The cases of bcast_type and reduce_dim, by grain. A row is broadcast from, but reduced along.
var (
	bcastCases  = []string{chip.PerElement: "none", chip.PerRow: "col", chip.PerColumn: "row", chip.PerTile: "scalar"}
	reduceCases = []string{chip.PerRow: "reduce_dim_row", chip.PerColumn: "reduce_dim_col", chip.PerTile: "reduce_dim_scalar"}
)

// BcastFrom is the bcast_type that spreads a tile of this grain.
func BcastFrom(grain chip.Grain) ir.Enum { return BcastTypes.Case(bcastCases[grain]) }

// ReduceTo is the reduce_dim that leaves a tile of this grain.
func ReduceTo(grain chip.Grain) ir.Enum { return ReduceDims.Case(reduceCases[grain]) }

// BcastGrain is the inverse of BcastFrom for an op's attribute.
func BcastGrain(op *ir.Op) chip.Grain {
	return chip.Grain(slices.Index(bcastCases, op.TextAttr(bcastType.Name)))
}

// ReduceGrain is the inverse of ReduceTo for an op's attribute. It is PerElement for an op that has none.
func ReduceGrain(op *ir.Op) chip.Grain {
	return chip.Grain(slices.Index(reduceCases, op.TextAttr(reduceDim.Name)))
}

// SetsMask reports whether the op sets the packer's mask, to its ReduceGrain.
func SetsMask(def *ir.OpDef) bool {
	return def == ReduceInit || def == ReduceMask || def == ReduceUninit || def.Unit == ir.WholeCore
}
