package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The operands that the families pass around.
type (
	Op  = operand.Op
	Mem = operand.Mem
	Vec = reg.VecVirtual
)

// asm is avo's builder, with what it takes to write vector code as expressions.
type asm struct {
	*build.Context
	family    string
	constants map[string]Mem
	labels    int
}

// function describes one function, whose pointers do not escape.
func (a *asm) function(name, signature, doc string, body func()) {
	a.Function(name)
	a.Attributes(attr.NOSPLIT)
	a.SignatureExpr(signature)
	a.Doc(name + " " + doc)
	a.Pragma("noescape")
	body()
	a.VZEROUPPER()
	a.RET()
}

// integer loads a 64-bit parameter, or the address in a pointer or a slice.
func (a *asm) integer(name string) reg.Register {
	parameter := a.Param(name)
	if _, err := parameter.Resolve(); err != nil {
		parameter = parameter.Base()
	}
	return a.Load(parameter, a.GP64())
}

// pointer is the memory that a pointer or a slice parameter refers to.
func (a *asm) pointer(name string) Mem { return Mem{Base: a.integer(name)} }

// spread loads a 32-bit parameter into every lane.
func (a *asm) spread(name string) Vec {
	parameter, err := a.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	lanes := a.YMM()
	a.VBROADCASTSS(parameter.Addr, lanes)
	return lanes
}

func (a *asm) label() operand.LabelRef {
	a.labels++
	return operand.LabelRef(fmt.Sprint("l", a.labels))
}

// stride is a pointer that a loop moves on by so many bytes after each pass.
type stride struct {
	pointer Mem
	bytes   int
}

// repeat runs body count times, at least once. The count is a constant, or a register that it uses up.
func (a *asm) repeat(count Op, body func(), strides ...stride) {
	if !operand.IsRegister(count) {
		counter := a.GP64()
		a.MOVQ(count, counter)
		count = counter
	}
	top := a.label()
	a.Label(string(top))
	body()
	for _, s := range strides {
		a.ADDQ(operand.I32(s.bytes), s.pointer.Base)
	}
	a.DECQ(count)
	a.JNZ(top)
}

func times(n int) Op { return operand.U32(n) }

func imm(n int) Op { return operand.U8(n) }

// do gives an instruction a new register for its result. Operands are in Intel's order, so
// do(a.VPSUBD, x, y) is x - y, and only the last, an immediate aside, may be in memory.
func (a *asm) do(instruction func(...Op), operands ...Op) Vec {
	result := a.YMM()
	slices.Reverse(operands)
	instruction(append(operands, result)...)
	return result
}

// do1, do2 and do3 are do for the instructions that avo gives a fixed number of operands.
func (a *asm) do1(instruction func(_, _ Op), x Op) Vec {
	return a.do(func(o ...Op) { instruction(o[0], o[1]) }, x)
}

func (a *asm) do2(instruction func(_, _, _ Op), x, y Op) Vec {
	return a.do(func(o ...Op) { instruction(o[0], o[1], o[2]) }, x, y)
}

func (a *asm) do3(instruction func(_, _, _, _ Op), x, y, z Op) Vec {
	return a.do(func(o ...Op) { instruction(o[0], o[1], o[2], o[3]) }, x, y, z)
}

func (a *asm) load(from Mem) Vec     { return a.do1(a.VMOVDQU, from) }
func (a *asm) store(to Mem, x Op)    { a.VMOVDQU(x, to) }
func (a *asm) and(x, y Op) Vec       { return a.do2(a.VPAND, x, y) }
func (a *asm) or(x, y Op) Vec        { return a.do2(a.VPOR, x, y) }
func (a *asm) xor(x, y Op) Vec       { return a.do2(a.VPXOR, x, y) }
func (a *asm) unless(mask, x Op) Vec { return a.do2(a.VPANDN, mask, x) }

// choose takes yes in the 32-bit lanes where mask is negative, and no in the others.
func (a *asm) choose(mask, yes, no Op) Vec { return a.do3(a.VBLENDVPS, no, yes, mask) }

// table is constant memory that holds these words.
func (a *asm) table(words ...uint32) Mem {
	key := fmt.Sprint(words)
	if _, known := a.constants[key]; !known {
		a.constants[key] = a.StaticGlobal(fmt.Sprint(a.family, len(a.constants)))
		a.DataAttributes(attr.RODATA | attr.NOPTR)
		for pair := range slices.Chunk(words, 2) {
			if len(pair) == 1 {
				a.AppendDatum(operand.U32(pair[0]))
			} else {
				a.AppendDatum(operand.U64(uint64(pair[1])<<32 | uint64(pair[0])))
			}
		}
	}
	return a.constants[key]
}

// dwords and words are constant memory with one value in every lane.
func (a *asm) dwords(n uint32) Mem { return a.table(slices.Repeat([]uint32{n}, 8)...) }
func (a *asm) words(n uint16) Mem  { return a.dwords(uint32(n) * 0x10001) }
