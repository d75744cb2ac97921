package ttkernel

import (
	"fmt"

	"github.com/tilewright/tilewright/ir"
)

// The dialect's types, but for CB.
const (
	L1Addr            ir.Named = "!ttkernel.l1_addr"
	L1Pointer         ir.Named = "!ttkernel.l1_addr_ptr"
	L1Pointer16       ir.Named = "!ttkernel.l1_addr_ptr<16>"
	L1Pointer8        ir.Named = "!ttkernel.l1_addr_ptr<8>"
	LocalSemaphore    ir.Named = "!ttkernel.local_semaphore"
	NoCAddr           ir.Named = "!ttkernel.noc_addr"
	Accessor          ir.Named = "!ttkernel.TensorAccessor"
	AccessorArgs      ir.Named = "!ttkernel.TensorAccessorArgs"
	PageMapping       ir.Named = "!ttkernel.PageMapping"
	DataFormat        ir.Named = "!ttkernel.DataFormat"
	FabricConnections ir.Named = "!ttkernel.fabric_connection_manager"
)

var namedTypes = []ir.Named{
	L1Addr, L1Pointer, L1Pointer16, L1Pointer8, LocalSemaphore, NoCAddr, Accessor, AccessorArgs, PageMapping, DataFormat, FabricConnections,
}

// CB is the type of a circular buffer that holds so many tiles or scalars.
type CB struct {
	Elements int
	Element  ir.Type
}

// IsType marks an ir.Type.
func (CB) IsType()          {}
func (t CB) String() string { return fmt.Sprintf("!ttkernel.cb<%d, %v>", t.Elements, t.Element) }

// ThreadAttr is the attribute that makes a function a kernel. Its value is one of ThreadTypes.
const ThreadAttr = "ttkernel.thread"

// The dialect's enumerations.
var (
	ThreadTypes    = ir.Enums("ttkernel.thread", "noc", "compute", "ethernet")
	BinaryTypes    = ir.Enums("ttkernel.eltwise_binary_type", "add", "sub", "mul")
	ReuseTypes     = ir.Enums("ttkernel.reuse_type", "dest_to_srca", "dest_to_srcb")
	BcastTypes     = ir.Enums("ttkernel.bcast_type", "none", "col", "row", "scalar")
	ReduceTypes    = ir.Enums("ttkernel.reduce_type", "reduce_sum", "reduce_max", "reduce_avg")
	ReduceDims     = ir.Enums("ttkernel.reduce_dim", "reduce_dim_row", "reduce_dim_col", "reduce_dim_scalar")
	InputClampings = ir.Enums("ttkernel.input_clamping", "none", "clamp_to_negative")
)
