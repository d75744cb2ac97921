// Package movement tests buffers, arguments, transfers and DMA all the way: from the DSL to both back ends.
package movement
