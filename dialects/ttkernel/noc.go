package ttkernel

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Transfers and their barriers.
var (
	GetNoCAddr = define(row{
		Name: "get_noc_addr", Operands: operands{index("x"), index("y"), address("l1_address"), noc},
		Results: operands{nocAddr("noc_addr")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: plainCall,
	})
	GetNoCAddrFromBankID = define(row{
		Name: "get_noc_addr_from_bank_id", Operands: operands{i32("bank_id"), i32("bank_address_offset")},
		Results: operands{nocAddr("noc_addr")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "get_noc_addr_from_bank_id<true>($bank_id, $bank_address_offset)",
	})
	GetNoCMulticastAddr = define(row{
		Name: "get_noc_multicast_addr", Operands: operands{index("noc_x_start"), index("noc_y_start"), index("noc_x_end"), index("noc_y_end"), address("addr"), noc},
		Results: operands{nocAddr("mcast_noc_addr")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: plainCall,
	})
	NoCAsyncAtomicBarrier = define(row{
		Name: "noc_async_atomic_barrier", Operands: operands{noc},
		Threads: chip.Movers, Cpp: plainCall,
	})
	NoCAsyncRead = define(row{
		Name: "noc_async_read", Operands: operands{coreX, coreY, bank, i32("address"), i32("dst_local_l1_addr"), i32("size"), noc},
		Syntax:  " ‹core[$core_x, $core_y]›‹bank[$bank]›, $address, $dst_local_l1_addr, $size‹, noc $noc›",
		Threads: chip.Movers, Cpp: "noc_async_read(" + remoteCpp + ", $dst_local_l1_addr, $size‹, $noc›)", Check: checkOneEndpoint,
	})
	NoCAsyncReadBarrier = define(row{
		Name: "noc_async_read_barrier", Operands: operands{noc},
		Threads: chip.Movers, Cpp: plainCall,
	})
	NoCAsyncReadBarrierWithTrID = define(row{
		Name: "noc_async_read_barrier_with_trid", Operands: operands{i32("trid"), noc},
		Threads: chip.Movers, Cpp: plainCall,
	})
	NoCAsyncReadOnePacketSetState = define(row{
		Name: "noc_async_read_one_packet_set_state", Operands: operands{coreX, coreY, bank, i32("address"), i32("size"), noc},
		Syntax:  "(‹core[$core_x, $core_y]›‹bank[$bank]›, $address, $size‹, noc $noc›)",
		Threads: chip.Movers, Cpp: "noc_async_read_one_packet_set_state(" + remoteCpp + ", $size‹, $noc›)", Check: checkOneEndpoint,
	})
	NoCAsyncReadOnePacketWithState = define(row{
		Name: "noc_async_read_one_packet_with_state", Operands: operands{coreX, coreY, bank, i32("address"), dataAddress("dst_local_l1_addr"), i32("size"), noc},
		Syntax:  "(‹core[$core_x, $core_y]›‹bank[$bank]›, $address, $dst_local_l1_addr, $size‹, noc $noc›)",
		Threads: chip.Movers, Cpp: "noc_async_read_one_packet_with_state(uint32_t(" + remoteCpp + "), $dst_local_l1_addr‹, $noc›)", Check: checkOneEndpoint,
	})
	NoCAsyncWrite = define(row{
		Name: "noc_async_write", Operands: operands{i32("src_local_l1_addr"), coreX, coreY, bank, i32("address"), i32("size"), noc},
		Syntax:  " $src_local_l1_addr, ‹core[$core_x, $core_y]›‹bank[$bank]›, $address, $size‹, noc $noc›",
		Threads: chip.Movers, Cpp: "noc_async_write($src_local_l1_addr, " + remoteCpp + ", $size‹, $noc›)", Check: checkOneEndpoint,
	})
	NoCAsyncWriteBarrier = define(row{
		Name: "noc_async_write_barrier", Operands: operands{noc},
		Threads: chip.Movers, Cpp: plainCall,
	})
	NoCAsyncWriteBarrierWithTrID = define(row{
		Name: "noc_async_write_barrier_with_trid", Operands: operands{i32("trid"), noc},
		Threads: chip.Movers, Cpp: plainCall,
	})
	NoCAsyncWriteMulticast = define(row{
		Name: "noc_async_write_multicast", Operands: operands{i32("src_local_l1_addr"), i32("size"), i32("num_dests"), index("x_start"), index("y_start"), index("x_end"), index("y_end"), i32("dst_local_l1_addr"), noc},
		Attrs:   attrs{optionalAttr("linked", ir.Bools)},
		Syntax:  "($src_local_l1_addr, $size, $num_dests, start_xy[$x_start, $y_start], end_xy[$x_end, $y_end], $dst_local_l1_addr‹, noc $noc›‹, linked $linked›)",
		Threads: chip.Movers, Cpp: "noc_async_write_multicast" + multicastCpp, CppFor: withLink,
	})
	NoCAsyncWriteMulticastLoopbackSrc = define(row{
		Name: "noc_async_write_multicast_loopback_src", Operands: operands{i32("src_local_l1_addr"), i32("size"), i32("num_dests"), index("x_start"), index("y_start"), index("x_end"), index("y_end"), i32("dst_local_l1_addr"), noc},
		Attrs:   attrs{optionalAttr("linked", ir.Bools)},
		Syntax:  "($src_local_l1_addr, $size, $num_dests, start_xy[$x_start, $y_start], end_xy[$x_end, $y_end], $dst_local_l1_addr‹, noc $noc›‹, linked $linked›)",
		Threads: chip.Movers, Cpp: "noc_async_write_multicast_loopback_src" + multicastCpp, CppFor: withLink,
	})
	NoCAsyncWriteMulticastOnePacket = define(row{
		Name: "noc_async_write_multicast_one_packet", Operands: operands{i32("src_local_l1_addr"), i32("size"), i32("num_dests"), index("x_start"), index("y_start"), index("x_end"), index("y_end"), i32("dst_local_l1_addr"), noc},
		Attrs:   attrs{optionalAttr("linked", ir.Bools)},
		Syntax:  "($src_local_l1_addr, $size, $num_dests, start_xy[$x_start, $y_start], end_xy[$x_end, $y_end], $dst_local_l1_addr‹, noc $noc›‹, linked $linked›)",
		Threads: chip.Movers, Cpp: "noc_async_write_multicast_one_packet" + multicastCpp, CppFor: withLink,
	})
	NoCAsyncWriteOnePacketWithTrID = define(row{
		Name: "noc_async_write_one_packet_with_trid", Operands: operands{i32("src_local_l1_addr"), coreX, coreY, bank, i32("address"), i32("size"), i32("trid"), noc},
		Syntax:  "($src_local_l1_addr, ‹core[$core_x, $core_y]›‹bank[$bank]›, $address, $size, $trid‹, noc $noc›)",
		Threads: chip.Movers, Cpp: "tw::write_packet($src_local_l1_addr, " + remoteCpp + ", $size, $trid‹, $noc›)", Header: transactionsHeader, Check: checkOneEndpoint,
	})
	NoCInlineDWWrite = define(row{
		Name: "noc_inline_dw_write", Operands: operands{index("dst_noc_x"), index("dst_noc_y"), i32("address"), i32("val"), i8("byte_enable"), noc},
		Syntax:  "(core[$dst_noc_x, $dst_noc_y], $address, $val, $byte_enable‹, noc $noc›)",
		Threads: chip.Movers, Cpp: "noc_inline_dw_write(get_noc_addr($dst_noc_x, $dst_noc_y, $address), $val, $byte_enable‹, $noc›)",
	})
	// NoCAsyncWritesFlushed waits until this thread's writes have left L1, which says nothing of their arrival.
	NoCAsyncWritesFlushed = call("noc_async_writes_flushed", row{Operands: operands{noc}, Threads: chip.Movers})
	// SetReadID gives a transaction id to the next read, and SetWriteID to the next write. Set 0 after it.
	SetReadID  = call("tw::set_read_id", row{Operands: operands{i32("trid"), noc}, Threads: chip.Movers, Header: transactionsHeader})
	SetWriteID = call("tw::set_write_id", row{Operands: operands{i32("trid"), noc}, Threads: chip.Movers, Header: transactionsHeader})
	// NoCLocalStateInit readies the barriers of a NoC that is not the kernel's own. The firmware readies that one.
	NoCLocalStateInit = call("noc_local_state_init", row{Operands: operands{i8("other_noc")}, Threads: chip.Movers})
)

// TransactionIDs is the number of ids. A transfer that is given none has 0.
const TransactionIDs = 16

// The far end of a transfer is a core's L1 or a DRAM bank.
var (
	coreX = optional(index("core_x"))
	coreY = ir.OperandDef{Name: "core_y", Types: coreX.Types, Arity: ir.Paired}
	bank  = optional(i32("bank"))
)

const (
	remoteCpp    = "‹get_noc_addr($core_x, $core_y, $address)›‹get_noc_addr_from_bank_id<true>($bank, $address)›"
	multicastCpp = "($src_local_l1_addr, get_noc_multicast_addr($x_start, $y_start, $x_end, $y_end, " +
		"$dst_local_l1_addr), $size, $num_dests‹, $linked›‹, $noc›)"
	transactionsHeader = "tilewright/transactions.h"
)

// withLink spells out whether a multicast is linked, since the NoC comes after that.
func withLink(op *ir.Op) ir.Template { return spellOut(op, "‹, $linked›", ", %t", "linked") }

// spellOut puts the value of an optional boolean in the place of a piece of the op's template.
func spellOut(op *ir.Op, piece, format, attr string) ir.Template {
	return ir.Template(strings.Replace(string(op.Def.Cpp), piece, fmt.Sprintf(format, op.BoolAttr(attr)), 1))
}

func checkOneEndpoint(op *ir.Op) error {
	if (op.Operand("core_x") == nil) == (op.Operand("bank") == nil) {
		return errors.New("needs either a core or a bank")
	}
	return nil
}
