// Package chip holds the facts about Tenstorrent's chips that every stage needs:
// grids, memories, threads and number formats.
package chip

import "fmt"

// Chip is an architecture together with the grid of cores that programs may use.
type Chip uint32

// The two architectures, each with its usual grid.
const (
	Wormhole  Chip = 1<<16 | 8<<8 | 8
	Blackhole Chip = 2<<16 | 13<<8 | 10
)

// Facts are an architecture's limits under TT-Metalium 0.59. Sizes are in bytes.
type Facts struct {
	Name                string
	MaxWidth, MaxHeight int // of the grid, with nothing harvested
	L1Size              int
	L1Base              int // firmware and kernel code lie below
	DRAMBanks           int
	DRAMBankSize        int64
	DRAMAlign           int // a DRAM read's two addresses must agree modulo this
	MaxPacket           int
}

// Limits that both architectures share.
const (
	L1Align        = 16
	MaxCBs         = 32
	MaxSemaphores  = 16
	MaxRuntimeArgs = 256
	NoCs           = 2
	DSTTiles       = 16 // 16-bit tiles, both halves together
)

// Arch is Wormhole or Blackhole, whatever the grid; it is 0 for any other value.
func (c Chip) Arch() Chip {
	switch c >> 16 {
	case Wormhole >> 16:
		return Wormhole
	case Blackhole >> 16:
		return Blackhole
	}
	return 0
}

// Facts describes the chip's architecture.
func (c Chip) Facts() Facts {
	if c.Arch() == Blackhole {
		return Facts{
			Name: "blackhole", MaxWidth: 14, MaxHeight: 10, L1Size: 1536 << 10, L1Base: 98304,
			DRAMBanks: 8, DRAMBankSize: 4278190080, DRAMAlign: 64, MaxPacket: 16384,
		}
	}
	return Facts{
		Name: "wormhole", MaxWidth: 8, MaxHeight: 10, L1Size: 1464 << 10, L1Base: 97248,
		DRAMBanks: 12, DRAMBankSize: 1 << 30, DRAMAlign: 32, MaxPacket: 8192,
	}
}

// CodeSize is the most bytes of code that a kernel can have on one processor.
func (c Chip) CodeSize(thread Thread) int {
	switch {
	case thread == Writer:
		return 48 << 10
	case thread == Reader && c.Arch() == Wormhole:
		return 16 << 10
	}
	return 24 << 10
}

// Grid is every core that a program may use.
func (c Chip) Grid() Rect {
	return Rect{Last: Core{X: int(c>>8&0xff) - 1, Y: int(c&0xff) - 1}}
}

// WithGrid is the same architecture with another grid, as on a harvested part.
// The result is not Valid if the architecture has no such grid.
func (c Chip) WithGrid(width, height int) Chip {
	side := func(n int) Chip { return Chip(min(max(n, 0), 0xff)) }
	return c&^0xffff | side(width)<<8 | side(height)
}

// Valid reports whether such a chip can exist.
func (c Chip) Valid() bool {
	grid, facts := c.Grid(), c.Facts()
	return c.Arch() != 0 && grid.Count() > 0 && grid.Width() <= facts.MaxWidth && grid.Height() <= facts.MaxHeight
}

func (c Chip) String() string {
	switch c.Arch() {
	case 0:
		return fmt.Sprintf("Chip(%d)", uint32(c))
	case c:
		return c.Facts().Name
	}
	return fmt.Sprintf("%s %dx%d", c.Facts().Name, c.Grid().Width(), c.Grid().Height())
}

// Blackhole's NoC has two columns without workers after the seventh.
const (
	wormholeOrigin       = 18
	blackholeLeftColumns = 7
	blackholeGap         = 2
)

// Translate gives the NoC coordinates of a logical core.
func (c Chip) Translate(logical Core) Core {
	if c.Arch() != Blackhole {
		return Core{logical.X + wormholeOrigin, logical.Y + wormholeOrigin}
	}
	if logical.X >= blackholeLeftColumns {
		logical.X += blackholeGap
	}
	return Core{logical.X + 1, logical.Y + 2}
}

// Logical is the inverse of Translate. It reports whether a core of the grid lies there.
func (c Chip) Logical(noc Core) (Core, bool) {
	origin := c.Translate(Core{})
	core := Core{noc.X - origin.X, noc.Y - origin.Y}
	if c.Arch() == Blackhole && core.X >= blackholeLeftColumns {
		core.X -= blackholeGap
	}
	return core, c.Grid().Contains(core) && c.Translate(core) == noc
}
