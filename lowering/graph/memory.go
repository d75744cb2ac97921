package graph

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/internal/paging"
	"github.com/tilewright/tilewright/ir"
)

// How each core's L1 is shared out. The rest is for scratch memory and constant tiles.
const (
	cbBudget     = 768 << 10
	tensorBudget = 448 << 10
)

var tileShape = newShape(chip.TileSide, chip.TileSide)

// storage is the buffer that holds a node, in tiles of the node's shape.
type storage struct {
	buffer int
	inL1   bool
	clean  bool
}

// memory knows where each node is, and how much L1 is free.
type memory struct {
	storage map[*node]storage
	tiles   map[string]int // the buffer of each constant tile, by its format and values
	names   ir.Namer

	free     int           // bytes on each core
	now      int           // the group that is being emitted
	lastUse  map[*node]int // the last group that reads each node
	releases map[int][]func()
}

// declare gives buffers to the inputs and outputs.
func (c *compiler) declare(net *net, groups []*group, budget int) {
	c.memory = memory{storage: map[*node]storage{}, tiles: map[string]int{}, free: budget, lastUse: map[*node]int{}, releases: map[int][]func(){}}
	boundary := func(n *node, name string, role launch.Role, declared ttir.Shape) {
		buffer := c.bufferFor(n, role)
		buffer.Name, buffer.Shape = name, declared.AtRank(1)
		if newShape(declared...) != n.shape {
			buffer.Layout = trimmed(n.shape)
		}
		c.storage[n] = storage{buffer: c.AddBuffer(buffer), clean: n.clean}
	}
	for _, n := range net.nodes {
		if n.kind == input {
			boundary(n, n.name, launch.Input, n.declared)
		}
	}
	for _, out := range net.outputs {
		boundary(out.node, out.name, launch.Output, out.declared)
	}
	for i, g := range groups {
		for _, member := range g.members {
			g.eachUse(member, func(n *node, _ use) { c.lastUse[n] = i })
		}
	}
}

func trimmed(s shape) []int {
	return append(lo.DropWhile(s[:colAxis], func(size int) bool { return size == 1 }), s[colAxis])
}

func (c *compiler) bufferFor(n *node, role launch.Role) launch.Buffer {
	return launch.Buffer{Role: role, Format: n.format, Shape: trimmed(n.shape), Pos: n.pos}
}

// addInternal declares a buffer under a name that no other has.
func (c *compiler) addInternal(name string, buffer launch.Buffer) int {
	for buffer.Name == "" || c.BufferNamed(buffer.Name) >= 0 {
		buffer.Name = c.names.Name(name)
	}
	return c.AddBuffer(buffer)
}

// reach moves on to a group, and frees what the one before it was the last to use.
func (c *compiler) reach(group int) {
	for _, release := range slices.Backward(c.releases[c.now]) {
		release()
	}
	delete(c.releases, c.now)
	c.now = group
}

// claimL1 puts a buffer in L1 until some group has run, if there is room.
func (c *compiler) claimL1(buffer *launch.Buffer, until int) bool {
	buffer.Memory = launch.L1
	size := buffer.BankSize(c.Chip)
	if size > c.free {
		buffer.Memory = launch.DRAM
		return false
	}
	c.free -= size
	c.releases[until] = append(c.releases[until], func() { c.free += size })
	return true
}

// allocate finds the storage that a launch is to write a node to.
func (c *compiler) allocate(n *node) storage {
	if _, isOutput := c.storage[n]; !isOutput {
		buffer := c.bufferFor(n, launch.Intermediate)
		inL1 := c.claimL1(&buffer, max(c.lastUse[n], c.now))
		c.storage[n] = storage{c.addInternal(n.name, buffer), inL1, n.clean}
	}
	return c.storage[n]
}

// find is the storage of a node, if it has any by now.
func (c *compiler) find(n *node) (storage, bool) {
	if _, placed := c.storage[n]; !placed && n.kind == constant {
		buffer := c.bufferFor(n, launch.Constant)
		inL1 := buffer.Pages() == 1 && c.claimL1(&buffer, c.lastUse[n])
		c.storage[n] = storage{c.addConstant(buffer, n.values), inL1, true}
	}
	s, ok := c.storage[n]
	return s, ok
}

// storeForNow launches a copy of a view for the current group. It is a node of its own, since other operands may be planned on the view as it is.
func (c *compiler) storeForNow(n *node) *node {
	stored := new(*n)
	c.emitCopy(stored)
	return stored
}

// bringNear launches a copy of a stored node into L1 if there is room, which the current group then reads instead.
func (c *compiler) bringNear(n *node) {
	far, buffer := c.storage[n], c.bufferFor(n, launch.Intermediate)
	if far.inL1 || !c.claimL1(&buffer, c.now) {
		return
	}
	near := storage{c.addInternal(n.name+"_near", buffer), true, far.clean}
	c.copyTiles(n, c.newOperand(n, 0), near, false)
	c.storage[n] = near
	c.releases[c.now] = append(c.releases[c.now], func() { c.storage[n] = far })
}

func tileOf(element func(row, col int) float64) []float64 {
	return lo.Times(chip.TileElements, func(i int) float64 { return element(i/chip.TileSide, i%chip.TileSide) })
}

// constantTile is a buffer of one tile. It is in L1, since every core may read it.
func (c *compiler) constantTile(format chip.Format, element func(row, col int) float64) int {
	buffer := launch.Buffer{Role: launch.Constant, Format: format, Shape: trimmed(tileShape), Memory: launch.L1}
	values := tileOf(element)
	key := fmt.Sprint(format, string(encode(&buffer, values)))
	if _, made := c.tiles[key]; !made {
		c.tiles[key] = c.addConstant(buffer, values)
	}
	return c.tiles[key]
}

func (c *compiler) addConstant(buffer launch.Buffer, values []float64) int {
	buffer.Data = encode(&buffer, values)
	return c.addInternal("constant", buffer)
}

func encode(buffer *launch.Buffer, values []float64) []byte {
	if !buffer.Format.IsInteger() {
		return paging.Encode(buffer, paging.Elements{Floats: lo.Map(values, func(x float64, _ int) float32 { return float32(x) })})
	}
	var ints []byte
	for i, x := range values {
		ints = binary.LittleEndian.AppendUint32(ints, uint32(int64(x)))[:(i+1)*buffer.Format.ElementBytes()]
	}
	return paging.Encode(buffer, paging.Elements{Ints: ints})
}
