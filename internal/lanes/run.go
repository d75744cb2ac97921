package lanes

import (
	"slices"
	"sync"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/internal/vector"
)

// repeat is how many lanes stand for an operand that is the same all over the tile.
const repeat = 32

// Code is a program that is ready to run. Its operands are numbered: the arguments, and then constants and registers.
type Code struct {
	instrs    []instr
	constants [][]uint32 // by operand; nil for the others
	result    int
}

type instr struct {
	op           *op
	out, x, y, z int
}

// Compile gives each step a register. None is also one of the step's own operands, which a second try may need.
func (p *Program) Compile() *Code {
	c := &Code{}
	operands := map[Value]int{}
	operand := func(v Value) int {
		if _, known := operands[v]; !known {
			operands[v], c.constants = len(c.constants), append(c.constants, nil)
			if v.program == nil {
				c.constants[operands[v]] = slices.Repeat([]uint32{v.bits}, repeat)
			}
		}
		return operands[v]
	}
	for _, arg := range slices.Concat(p.tiles, p.scalars) {
		operand(arg)
	}
	var free []int
	uses := p.uses()
	for _, s := range p.steps {
		if last := len(free) - 1; last >= 0 {
			operands[s], free = free[last], free[:last]
		}
		var args [3]int
		for i, arg := range s.args {
			args[i] = operand(arg)
			if uses[arg]--; uses[arg] == 0 && arg.op != nil {
				free = append(free, args[i])
			}
		}
		c.instrs = append(c.instrs, instr{s.op, operand(s), args[0], args[1], args[2]})
	}
	c.result = operand(p.result)
	return c
}

func (p *Program) uses() map[Value]int {
	uses := map[Value]int{p.result: 1}
	for _, s := range p.steps {
		for _, arg := range s.args {
			uses[arg]++
		}
	}
	return uses
}

// Len is the number of steps.
func (c *Code) Len() int { return len(c.instrs) }

// machine is the scratch space of a run.
type machine struct {
	registers []*tile.Tile
	operands  [][]uint32
	uniform   [4][repeat]uint32 // the scalars, and last the sign that a zero sum keeps
}

var machines = sync.Pool{New: func() any { return new(machine) }}

// Run sets out, which may be one of the tiles, to the code's result on a chip.
func (c *Code) Run(arch chip.Chip, out *tile.Tile, tiles []*tile.Tile, scalars []uint32) {
	m := machines.Get().(*machine)
	defer machines.Put(m)
	unit := floatUnit{wormhole: arch == chip.Wormhole}
	operands := m.bind(c, tiles, scalars)
	zeroSign := m.spread(len(m.uniform)-1, unit.zeroSign())
	for _, in := range c.instrs {
		z := operands[in.z]
		if in.op.float != nil {
			z = zeroSign
		}
		in.op.run(unit, operands[in.out], operands[in.x], operands[in.y], z)
	}
	for done := 0; done < len(out); {
		done += copy(out[done:], operands[c.result])
	}
}

func (m *machine) bind(c *Code, tiles []*tile.Tile, scalars []uint32) [][]uint32 {
	m.operands = m.operands[:0]
	for _, t := range tiles {
		m.operands = append(m.operands, t[:])
	}
	for i, bits := range scalars {
		m.operands = append(m.operands, m.spread(i, bits))
	}
	used := 0
	for _, lanes := range c.constants[len(m.operands):] {
		if lanes == nil {
			if used == len(m.registers) {
				m.registers = append(m.registers, new(tile.Tile))
			}
			lanes = m.registers[used][:]
			used++
		}
		m.operands = append(m.operands, lanes)
	}
	return m.operands
}

func (m *machine) spread(i int, bits uint32) []uint32 {
	lanes := m.uniform[i][:]
	if lanes[0] != bits {
		for lane := range lanes {
			lanes[lane] = bits
		}
	}
	return lanes
}

func (o *op) run(unit floatUnit, out, x, y, z []uint32) {
	if vector.Enabled && o.avx2(out, x, y, z) == 0 {
		return
	}
	xMask, yMask, zMask := len(x)-1, len(y)-1, len(z)-1
	for i := range out {
		switch {
		case o.float == nil:
			out[i] = o.lane(x[i&xMask], y[i&yMask], z[i&zMask])
		case !vector.Enabled || unusual(out[i]):
			out[i] = o.float(unit, x[i&xMask], y[i&yMask])
		}
	}
}
