package builder

import (
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

var pointers = map[ir.Type]ir.Type{ir.I8: ttkernel.L1Pointer8, ir.I16: ttkernel.L1Pointer16, ir.I32: ttkernel.L1Pointer}

// Load reads an i8, an i16 or an i32 at an L1 address, and gives it as an i32 without a sign.
func (b *Builder) Load(address *ir.Value, of ir.Type) *ir.Value {
	value := b.LoadFromL1(b.ReinterpretCast(address, pointers[of]), b.Const(0), of)
	if of == ir.I32 {
		return value
	}
	return b.Cast(arith.ExtUI, value, ir.I32)
}

// Store writes the low bits of an i32, as an i8, an i16 or an i32, at an L1 address.
func (b *Builder) Store(address, value *ir.Value, as ir.Type) {
	if as != ir.I32 {
		value = b.Cast(arith.TruncI, value, as)
	}
	b.StoreToL1(value, b.ReinterpretCast(address, pointers[as]), b.Const(0))
}

// Zero starts reads that fill some of the core's L1 from the firmware's block of zeros.
func (k *Kernel) Zero(address, size *ir.Value) {
	zeros, block := k.OnCore(k.CoreX(), k.CoreY(), k.MemZerosBase()), k.MemZerosSize()
	k.For(k.Const(0), size, block, func(done *ir.Value) {
		k.Read(zeros, k.Add(address, done), k.Binary(arith.MinSI, block, k.Sub(size, done)))
	})
}
