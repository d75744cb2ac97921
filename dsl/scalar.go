package dsl

import (
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// Load32 reads the word at an address that is a multiple of 4. Only readers and writers load and store.
//
// What is loaded is data, which Build cannot know. If it steers an address, a count or a
// branch, the built program's Unproved method says what that leaves to be checked as it runs.
func (a Addr) Load32() Int { return a.load(ir.I32) }

// Load16 reads 16 bits, without a sign. See [Addr.Load32].
func (a Addr) Load16() Int { return a.load(ir.I16) }

// Load8 reads a byte, without a sign. See [Addr.Load32].
func (a Addr) Load8() Int { return a.load(ir.I8) }

// Store32 writes a word at an address that is a multiple of 4.
func (a Addr) Store32(value Integer) { a.store(value, ir.I32) }

// Store16 writes the low 16 bits of a value at an even address.
func (a Addr) Store16(value Integer) { a.store(value, ir.I16) }

// Store8 writes the low byte of a value.
func (a Addr) Store8(value Integer) { a.store(value, ir.I8) }

func (a Addr) load(of ir.Type) Int {
	k := a.k.use()
	return Int{k.wrap(k.b.Load(a.address(k), of))}
}

func (a Addr) store(value Integer, as ir.Type) {
	k := a.k.use()
	k.b.Store(a.address(k), k.integer(value), as)
}

// Zero starts filling so many bytes with zeros, from an address that is a multiple of 16. It counts as a read.
func (n *NoC) Zero(to Addr, bytes Integer) *NoC {
	k := n.use()
	k.b.Zero(to.address(k), k.integer(bytes))
	return n
}

// GtF32 is x > y, for the bits of two float32 numbers. Minus zero is less than plus zero.
func (x Int) GtF32(y Integer) Cond {
	k := x.k.use()
	return Cond{k.wrap(k.b.Float32Greater(k.unwrap(x.traced), k.integer(y)))}
}

// GtBF16 is like [Int.GtF32], for bf16 numbers in the low 16 bits.
func (x Int) GtBF16(y Integer) Cond {
	k := x.k.use()
	low := func(v *ir.Value) *ir.Value { return k.b.Cast(arith.TruncI, v, ir.I16) }
	return Cond{k.wrap(k.b.Bfloat16Greater(low(k.unwrap(x.traced)), low(k.integer(y))))}
}

// Unreachable says that no run gets here. It is a fault if one does.
func (k *Kernel) Unreachable() { k.use().b.NotReached() }
