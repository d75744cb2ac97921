package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Circular buffers.
var (
	CBPopFront = define(row{
		Name: "cb_pop_front", Operands: operands{cb("cb"), i32("num_pages")},
		Threads: chip.Movers | chip.Unpack, Cpp: plainCall,
	})
	CBPushBack = define(row{
		Name: "cb_push_back", Operands: operands{cb("cb"), i32("num_pages")},
		Threads: chip.Movers | chip.Pack, Cpp: plainCall,
	})
	CBReserveBack = define(row{
		Name: "cb_reserve_back", Operands: operands{cb("cb"), i32("num_pages")},
		Threads: chip.Movers | chip.Pack, Cpp: plainCall,
	})
	CBWaitFront = define(row{
		Name: "cb_wait_front", Operands: operands{cb("cb"), i32("num_pages")},
		Threads: chip.Movers | chip.Unpack, Cpp: plainCall,
	})
	GetDataformat = define(row{
		Name: "get_dataformat", Operands: operands{cb("cb")},
		Results: operands{dataFormat("data_format")},
		Threads: chip.Movers, Cpp: "uint32_t(get_dataformat($cb))", Effect: ir.Pure,
	})
	GetReadPtr = define(row{
		Name: "get_read_ptr", Operands: operands{cb("cb")},
		Results: operands{i32("read_ptr")},
		Threads: chip.Movers, Effect: ir.Reads, Cpp: plainCall,
	})
	GetTileSize = define(row{
		Name: "get_tile_size", Operands: operands{cb("cb")},
		Results: operands{i32("tile_size_bytes")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: plainCall,
	})
	GetWritePtr = define(row{
		Name: "get_write_ptr", Operands: operands{cb("cb")},
		Results: operands{i32("write_ptr")},
		Threads: chip.Movers, Effect: ir.Reads, Cpp: plainCall,
	})
)
