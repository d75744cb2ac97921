package launch

import (
	"fmt"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
)

// Block is a piece of memory from launch First to launch Last. In L1, it has one Address on all its Cores.
type Block struct {
	Name          string
	Pos           diag.Pos
	Cores         chip.Set // none in DRAM
	Address, Size int
	First, Last   int
	Unused        bool // no kernel or CB refers to the buffer
}

// LivesIn reports whether the block is there during a launch.
func (b *Block) LivesIn(launch int) bool { return b.First <= launch && launch <= b.Last }

// End is the address after the block.
func (b *Block) End() int { return b.Address + b.Size }

// Layout places a program's memory, in the order of the declarations. It may not fit: package verify checks that.
//
// CBs grow up from the bottom of L1, where Metalium puts them. Buffers and scratch memory go down from the top.
// A buffer is there from the first launch that uses it to the last, and then its memory is free for others.
type Layout struct {
	Buffers      []Block
	CBs, Scratch [][]Block // by launch

	plan *Plan
	top  []Block
}

// Layout places the memory of a plan whose declarations have been verified.
func (p *Plan) Layout() *Layout {
	layout := &Layout{plan: p, Buffers: p.lifetimes()}
	for index := range p.Launches {
		for i := range layout.Buffers {
			if block := &layout.Buffers[i]; block.First == index && block.Cores != nil {
				layout.placeAtTop(block)
			}
		}
		var scratch []Block
		for _, s := range p.Launches[index].Scratch {
			block := Block{Name: "scratch memory", Pos: s.Pos, Cores: s.Cores, Size: s.Size, First: index, Last: index}
			layout.placeAtTop(&block)
			scratch = append(scratch, block)
		}
		layout.Scratch, layout.CBs = append(layout.Scratch, scratch), append(layout.CBs, layout.placeCBs(index))
	}
	return layout
}

func (p *Plan) lifetimes() []Block {
	users := make([][]int, len(p.Buffers))
	for _, k := range p.Kernels {
		for _, arg := range k.Args() {
			if arg.Kind == BufferAddress {
				users[arg.Ref] = append(users[arg.Ref], k.Launch)
			}
		}
	}
	for index, l := range p.Launches {
		for _, cb := range l.CBs {
			if i := p.BufferNamed(cb.Over); i >= 0 {
				users[i] = append(users[i], index)
			}
		}
	}
	blocks := make([]Block, len(p.Buffers))
	for i := range p.Buffers {
		buffer := &p.Buffers[i]
		banks := buffer.Banks(p.Chip)
		blocks[i] = Block{Name: fmt.Sprintf("buffer %q", buffer.Name), Pos: buffer.Pos, Size: banks.Size(), Unused: users[i] == nil}
		if users[i] != nil {
			blocks[i].First, blocks[i].Last = slices.Min(users[i]), slices.Max(users[i])
		}
		if buffer.Memory == L1 {
			blocks[i].Cores = banks.Set()
		}
	}
	return blocks
}

// placeAtTop gives a block the highest address that is free. Blocks come in the order of their first launches.
func (l *Layout) placeAtTop(block *Block) {
	l.top = slices.DeleteFunc(l.top, func(other Block) bool { return other.Last < block.First })
	size := chip.AlignUp(block.Size, ScratchAlign)
	block.Address = l.plan.Chip.Facts().L1Size - size
	for _, other := range l.top { // from the highest down
		if other.Cores.Overlaps(block.Cores) && other.End() > block.Address && other.Address < block.End() {
			block.Address = other.Address - size
		}
	}
	l.top = append(l.top, *block)
	slices.SortStableFunc(l.top, func(a, b Block) int { return b.End() - a.End() })
}

func (l *Layout) placeCBs(index int) (blocks []Block) {
	facts, cbs := l.plan.Chip.Facts(), l.plan.Launches[index].CBs
	for _, cb := range cbs {
		block := Block{Name: fmt.Sprint("CB ", cb.Index), Pos: cb.Pos, Cores: cb.Cores, Address: facts.L1Base, Size: cb.Size(), First: index, Last: index}
		for i, earlier := range blocks {
			if cbs[i].Over == "" && earlier.Cores.Overlaps(cb.Cores) {
				block.Address = max(block.Address, chip.AlignUp(earlier.End(), facts.DRAMAlign))
			}
		}
		if over := l.plan.BufferNamed(cb.Over); over >= 0 {
			block.Address = l.Buffers[over].Address
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// Usage is what takes up the L1 of one core in one launch.
type Usage struct {
	Core   chip.Core
	Blocks []Block
	Free   int // bytes between the CBs and the rest; negative if they meet
}

// Fullest is the usage of the core that has least L1 to spare in a launch.
func (l *Layout) Fullest(launch int) Usage {
	facts := l.plan.Chip.Facts()
	var blocks []Block
	for i, cb := range l.plan.Launches[launch].CBs {
		if cb.Over == "" {
			blocks = append(blocks, l.CBs[launch][i])
		}
	}
	cbs := len(blocks)
	for _, buffer := range l.Buffers {
		if buffer.Cores != nil && buffer.LivesIn(launch) {
			blocks = append(blocks, buffer)
		}
	}
	blocks = append(blocks, l.Scratch[launch]...)

	var exponentCBs chip.Set
	for _, kernel := range l.plan.Kernels {
		if kernel.Launch != launch {
			continue
		}
		if cb, needed := l.plan.Launches[launch].ExponentCB(kernel.Kernel); needed {
			exponentCBs = append(exponentCBs, cb.Cores...)
		}
	}

	fullest := Usage{Free: facts.L1Size - facts.L1Base}
	for _, core := range (chip.Set{l.plan.Chip.Grid()}).Cores() {
		low, high := facts.L1Base, facts.L1Size
		for i := range blocks {
			switch block := &blocks[i]; {
			case !block.Cores.Contains(core):
			case i < cbs:
				low = max(low, block.End())
			default:
				high = min(high, block.Address)
			}
		}
		if exponentCBs.Contains(core) {
			low = chip.AlignUp(low, facts.DRAMAlign) + chip.L1Align
		}
		if high-low < fullest.Free {
			fullest.Core, fullest.Free = core, high-low
		}
	}
	fullest.Blocks = slices.DeleteFunc(blocks, func(b Block) bool { return !b.Cores.Contains(fullest.Core) })
	return fullest
}
