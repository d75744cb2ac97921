package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Semaphores.
var (
	SemaphoreWait = define(row{
		Name: "experimental.semaphore_wait", Operands: operands{pointer("sem_addr"), index("val")},
		Threads: chip.Movers, Cpp: "noc_semaphore_wait($sem_addr, $val)",
	})
	SemaphoreWaitMin = define(row{
		Name: "experimental.semaphore_wait_min", Operands: operands{pointer("sem_addr"), i32("val")},
		Threads: chip.Movers, Cpp: "noc_semaphore_wait_min($sem_addr, $val)",
	})
	GetSemaphore = define(row{
		Name: "get_semaphore", Operands: operands{index("semaphore")},
		Results: operands{semaphore("sem_addr")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: plainCall,
	})
	NoCSemaphoreInc = define(row{
		Name: "noc_semaphore_inc", Operands: operands{nocAddr("addr"), index("incr"), noc},
		Attrs:   attrs{optionalAttr("posted", ir.Bools)},
		Syntax:  "($addr, $incr‹, $noc›)‹ posted $posted›",
		Threads: chip.Movers, Header: "tilewright/increments.h", CppFor: incrementCpp, Cpp: plainCall,
	})
	NoCSemaphoreIncMulticast = define(row{
		Name: "noc_semaphore_inc_multicast", Operands: operands{nocAddr("addr"), index("incr"), i32("num_dests"), noc},
		Attrs:   attrs{optionalAttr("posted", ir.Bools)},
		Syntax:  "($addr, $incr, $num_dests‹, $noc›)‹ posted $posted›",
		Threads: chip.Movers, Cpp: "tw::increment_all<$posted>($addr, $incr, $num_dests‹, $noc›)", Header: "tilewright/increments.h",
		CppFor: func(op *ir.Op) ir.Template { return spellOut(op, "$posted", "%t", "posted") },
	})
	NoCSemaphoreSet = define(row{
		Name: "noc_semaphore_set", Operands: operands{pointer("sem_addr"), index("val")},
		Threads: chip.Movers, Cpp: plainCall,
	})
	NoCSemaphoreSetMulticast = define(row{
		Name: "noc_semaphore_set_multicast", Operands: operands{wordAddress("src_local_l1_addr"), nocAddr("dst_noc_addr_multicast"), i32("num_dests")},
		Attrs:   attrs{optionalAttr("linked", ir.Bools)},
		Syntax:  "($src_local_l1_addr, $dst_noc_addr_multicast, $num_dests‹, $linked›)",
		Threads: chip.Movers, Cpp: "noc_semaphore_set_multicast($src_local_l1_addr, $dst_noc_addr_multicast, $num_dests‹, $linked›)",
	})
	NoCSemaphoreSetMulticastLoopbackSrc = define(row{
		Name: "noc_semaphore_set_multicast_loopback_src", Operands: operands{wordAddress("src_local_l1_addr"), nocAddr("dst_noc_addr_multicast"), i32("num_dests")},
		Attrs:   attrs{optionalAttr("linked", ir.Bools)},
		Syntax:  "($src_local_l1_addr, $dst_noc_addr_multicast, $num_dests‹, $linked›)",
		Threads: chip.Movers, Cpp: "noc_semaphore_set_multicast_loopback_src($src_local_l1_addr, $dst_noc_addr_multicast, $num_dests‹, $linked›)",
	})
	RemoteSRAMWriteU32 = define(row{
		Name: "remote_sram_write_u32", Operands: operands{address("src_sram_addr"), nocAddr("dst_remote_addr"), noc},
		Threads: chip.Movers, Cpp: "noc_semaphore_set_remote($src_sram_addr, $dst_remote_addr‹, $noc›)",
	})
	// SemaphoreAddress is GetSemaphore as a plain address, for the transfers that take no other.
	SemaphoreAddress = call("tw::semaphore_address", row{
		Operands: operands{i32("semaphore")}, Results: operands{i32("address")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "get_semaphore($semaphore)",
	})
)

func incrementCpp(op *ir.Op) ir.Template {
	if op.BoolAttr("posted") {
		return "tw::increment<true>($addr, $incr‹, $noc›)"
	}
	return op.Def.Cpp
}
