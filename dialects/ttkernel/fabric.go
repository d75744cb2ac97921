package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Ops that reach other chips. They are declared so that their text reads, and refused in programs.
var (
	CloseFabricConnections = define(row{
		Name: "experimental.close_fabric_connections", Operands: operands{fabric("fabric_connection_manager")},
		Threads: chip.Movers,
	})
	CreateFabricConnectionManager = define(row{
		Name:    "experimental.create_fabric_connection_manager",
		Results: operands{fabric("fabric_connection_manager")},
		Threads: chip.Movers,
	})
	FabricFastWriteAnyLen = define(row{
		Name: "experimental.fabric_fast_write_any_len", Operands: operands{fabric("fabric_connection_manager"), i16("dst_mesh_id"), i16("dst_dev_id"), nocAddr("dst_addr"), i32("src_addr"), i32("len_bytes")},
		Threads: chip.Movers,
	})
	FabricMcastFastWriteAnyLen = define(row{
		Name: "experimental.fabric_mcast_fast_write_any_len", Operands: operands{fabric("fabric_connection_manager"), i16("dst_mesh_id"), i16("dst_dev_id_start"), i16("dst_dev_id_end"), nocAddr("dst_addr"), i32("src_addr"), i32("len_bytes")},
		Threads: chip.Movers,
	})
	FabricMcastSemInc = define(row{
		Name: "experimental.fabric_mcast_sem_inc", Operands: operands{fabric("fabric_connection_manager"), i16("dst_mesh_id"), i16("dst_dev_id_start"), i16("dst_dev_id_end"), nocAddr("semaphore_addr"), index("incr")},
		Threads: chip.Movers,
	})
	FabricSemInc = define(row{
		Name: "experimental.fabric_sem_inc", Operands: operands{fabric("fabric_connection_manager"), i16("dst_mesh_id"), i16("dst_dev_id"), nocAddr("semaphore_addr"), index("incr")},
		Threads: chip.Movers,
	})
	GetDeviceIDFromLogicalMeshPosition = define(row{
		Name: "experimental.get_device_id_from_logical_mesh_position", Operands: operands{fabric("fcm"), variadic(onlyIndex("position_indices"))},
		Results: operands{i16("device_id")},
		Syntax:  "($fcm, $position_indices)",
		Threads: chip.Movers,
	})
	GetMyDeviceID = define(row{
		Name:    "experimental.get_my_device_id",
		Results: operands{i16("my_device_id")},
		Threads: chip.Movers,
	})
	GetMyLogicalMeshPosition = define(row{
		Name: "experimental.get_my_logical_mesh_position", Operands: operands{fabric("fcm")},
		Attrs: attrs{attr("dim", ir.Ints(ir.I64))}, Results: operands{onlyIndex("result")},
		Threads: chip.Movers,
	})
	SetupFabricConnections = define(row{
		Name: "experimental.setup_fabric_connections", Operands: operands{fabric("fabric_connection_manager")},
		Threads: chip.Movers,
	})
)
