package machine

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

// numbers is the kind of number in a DST slot. The chip keeps no such record, and would misread the bits.
// Where an op mixes integers, its result is of the kind that comes last here.
type numbers uint8

const (
	noNumbers     numbers = iota
	smallIntegers         // uint8, uint16 or a constant, which may be read as signed or not
	int32s
	uint32s
	floats
)

func (n numbers) String() string {
	return [...]string{"nothing", "integers", "int32s", "uint32s", "floating-point numbers"}[n]
}

func numbersOf(format chip.Format) numbers {
	switch {
	case format == chip.Int32:
		return int32s
	case format == chip.UInt32:
		return uint32s
	case format.IsInteger():
		return smallIntegers
	}
	return floats
}

// suit reports whether an op for a kind of number can read these.
func (n numbers) suit(kind sfpu.Kind) bool {
	return n == noNumbers || kind == sfpu.Anything || kind.IsInteger() != (n == floats) && (kind != sfpu.Signed || n != uint32s)
}

// slotHolds fails unless a slot that Thread.slot has accepted has a kind of number in it.
func (t *Thread) slotHolds(slot int, kind sfpu.Kind) bool {
	wanted := [...]string{sfpu.Floats: "floating-point numbers", sfpu.Integers: "integers", sfpu.Signed: "signed integers", sfpu.Anything: ""}
	return t.contentOf(slot).numbers.suit(kind) || t.misreads(slot, wanted[kind])
}

func (t *Thread) misreads(slot int, wanted string) bool {
	t.fail(diag.FormatMismatch, "%s takes %s here, but DST slot %d holds %v", t.Op().Def.Mnemonic(), wanted, slot, t.contentOf(slot).numbers)
	t.fault.WithFix("convert the slot with Typecast, or use an op for what it holds")
	return false
}

// meets follows a slot's use with a CB. Neither the matrix unit nor the packer converts between integers and floats.
func (t *Thread) meets(slot int, use SlotUse, format chip.Format) bool {
	if use != ir.SlotOut && !t.slotHolds(slot, lo.Ternary(format.IsInteger(), sfpu.Integers, sfpu.Floats)) {
		return false
	}
	if use != ir.SlotIn {
		t.contentOf(slot).numbers = numbersOf(format)
	}
	return true
}

// keepsAccount follows an op of the vector unit with a step that checks what its slots held, and notes what they now hold.
// The op's first operands are its slots, of which it reads so many, and writes the last.
func (c *compiler) keepsAccount(op *ir.Op, slots, read int, kind sfpu.Kind) {
	c.emit(op, func(t *Thread, in *instr) bool {
		result := lo.Ternary(kind == sfpu.Floats, floats, smallIntegers)
		for i := range read {
			if !t.slotHolds(t.int(in, i), kind) {
				return false
			}
			result = max(result, t.contentOf(t.int(in, i)).numbers)
		}
		t.contentOf(t.int(in, slots-1)).numbers = result
		return true
	})
}
