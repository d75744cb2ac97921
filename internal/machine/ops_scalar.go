package machine

import (
	"encoding/binary"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// The firmware keeps a block of zeros below the memory that programs use.
const zerosBase, zerosSize = 0x3000, 512

func init() {
	define(table{
		ttkernel.LoadFromL1:      compileLoad,
		ttkernel.StoreToL1:       compileStore,
		ttkernel.Bfloat16Greater: comparesFloats(16),
		ttkernel.Float32Greater:  comparesFloats(0),
		ttkernel.Guard:           gives(guard),
		ttkernel.CBStart:         ofCB(func(cb *CB) word { return cb.Region.address(0) }),
		ttkernel.CBSize:          ofCB(func(cb *CB) word { return word{bits: int32(cb.Region.Size)} }),
		ttkernel.MemZerosSize:    gives(func(*Thread, *instr) word { return word{bits: zerosSize} }),
		ttkernel.MemZerosBase: func(c *compiler, op *ir.Op) {
			zeros := c.launch.zeros(c.plan.Chip)
			gives(func(*Thread, *instr) word { return zeros.address(0) })(c, op)
		},
		ttkernel.Unreachable: does(reachUnreachable),
		ttkernel.NotReached:  does(reachUnreachable),
	})
}

func reachUnreachable(t *Thread, _ *instr) bool {
	return t.fail(diag.BadOperand, "the kernel has reached a place that it declared unreachable")
}

// guard lets its value through. The op that uses it is the better one to say what is wrong with it.
func guard(t *Thread, in *instr) word { return t.word(in, 0) }

func (l *Launch) zeros(target chip.Chip) *Region {
	if l.Zeros == nil {
		l.Zeros = &Region{ID: len(l.Regions), Name: "the firmware's zeros", Base: zerosBase, Size: zerosSize, Cores: chip.Set{target.Grid()}}
		l.Regions = append(l.Regions, l.Zeros)
	}
	return l.Zeros
}

func compileLoad(c *compiler, op *ir.Op) {
	size := ttkernel.PointeeBytes(op.Operands[0].Type)
	gives(func(t *Thread, in *instr) word {
		var bytes [4]byte
		copy(bytes[:], t.pointee(in, 0, size, false))
		return word{bits: int32(binary.LittleEndian.Uint32(bytes[:]))}
	})(c, op)
}

func compileStore(c *compiler, op *ir.Op) {
	size := ttkernel.PointeeBytes(op.Operands[1].Type)
	c.emit(op, func(t *Thread, in *instr) bool {
		var bytes [4]byte
		binary.LittleEndian.PutUint32(bytes[:], uint32(t.word(in, 0).bits))
		copy(t.pointee(in, 1, size, true), bytes[:])
		return t.fault == nil
	})
}

// pointee is the memory that a pointer operand and the index after it name. It is nil after a fault, or without data.
func (t *Thread) pointee(in *instr, pointer, size int, write bool) []byte {
	address := t.word(in, pointer)
	address.bits += int32(t.int(in, pointer+1) * size)
	switch span, ok := t.l1Span(t.Core, address, size); {
	case !ok:
	case span.Region.Semaphore != nil:
		t.fail(diag.BadAddress, "%s can only be set, incremented and waited for", span.Region.Name)
	case int(address.bits)%size != 0:
		t.fail(diag.Misaligned, "a %d-byte word cannot be at offset %d of %s", size, int(address.bits)-span.Region.Base, span.Region.Name)
	default:
		t.machine.monitor.Access(t, span, write)
		return t.machine.bytes(span)
	}
	return nil
}

// comparesFloats orders numbers that lack so many of a float32's low bits.
func comparesFloats(missing int) meaning {
	rank := func(w word) int32 {
		bits := w.bits << missing
		return bits ^ int32(uint32(bits>>31)>>1)
	}
	return gives(func(t *Thread, in *instr) word {
		return truth(rank(t.word(in, 0)) > rank(t.word(in, 1)))
	})
}
