package ttkernel

import "github.com/tilewright/tilewright/chip"

// What Metalium's start-up and reconfigurations leave undone in a kernel that mixes formats. Each takes a CB's index.
var (
	CompleteSrcA = call("tw::complete_srca", row{Operands: operands{i32("cb")}, Threads: chip.Unpack | chip.Math, Cpp: "tw::complete_srca<$cb>()", Header: formatsHeader})
	CompleteSrcB = call("tw::complete_srcb", row{Operands: operands{i32("cb")}, Threads: chip.Unpack, Cpp: "tw::complete_srcb<$cb>()", Header: formatsHeader})
	CompletePack = call("tw::complete_pack", row{Operands: operands{i32("cb")}, Threads: chip.Pack, Cpp: "tw::complete_pack<$cb>()", Header: formatsHeader})

	// CompleteStrides goes with CompletePack, after the init of a tilize (1) or of an untilize (0).
	CompleteStrides = call("tw::complete_strides", row{Operands: operands{i32("tilize")}, Threads: chip.Pack, Cpp: "tw::complete_strides<$tilize>()", Header: formatsHeader})
)

const formatsHeader = "tilewright/formats.h"
