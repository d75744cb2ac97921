package ttkernel

import "github.com/tilewright/tilewright/chip"

const dmaHeader = "tilewright/dma.h"

// What is left of affine DMA, beside its transfers, once it is lowered: the facts that the machine model checks. On the chip they are no code.
var (
	// CheckDMAStart follows its tag and count with pairs of an index and the size that it must be below.
	CheckDMAStart = call("tw::check_dma_start", row{
		Operands: operands{i32("tag"), i32("count"), variadic(i32("bounds"))}, Threads: chip.Movers, Header: dmaHeader,
	})
	CheckDMAWait = call("tw::check_dma_wait", row{
		Operands: operands{i32("tag"), i32("count"), variadic(i32("bounds"))}, Threads: chip.Movers, Header: dmaHeader,
	})
	CheckDMADone = call("tw::check_dma_done", row{Threads: chip.Movers, Header: dmaHeader})
)
