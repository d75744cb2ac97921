package dsl

import "github.com/tilewright/tilewright/dialects/launch"

// NarrowDST keeps DST at 16 bits, and so at twice the slots, in a kernel that has f32 CBs. Their numbers are cut to bf16, or to f16 beside f16 CBs.
//
// Without it, a kernel that uses an f32 CB gets a 32-bit DST, as one with int32, uint32 or uint8 always does.
func NarrowDST() ComputeOption { return func(k *launch.Kernel) { k.NarrowDST = true } }
