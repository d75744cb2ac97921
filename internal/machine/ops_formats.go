package machine

import "github.com/tilewright/tilewright/dialects/ttkernel"

func init() {
	define(table{ttkernel.CompleteSrcA: nothing, ttkernel.CompleteSrcB: nothing, ttkernel.CompletePack: nothing, ttkernel.CompleteStrides: nothing})
}
