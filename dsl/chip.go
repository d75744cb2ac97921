package dsl

import "github.com/tilewright/tilewright/chip"

// Chip is an architecture with the grid of cores that programs may use.
type Chip = chip.Chip

// The chips. For a harvested part, use WithGrid.
const (
	Wormhole  = chip.Wormhole
	Blackhole = chip.Blackhole
)

// Format is how numbers are stored on the device.
type Format = chip.Format

// The formats.
const (
	BF16   = chip.BF16
	F32    = chip.F32
	F16    = chip.F16
	Bfp8   = chip.Bfp8
	Bfp4   = chip.Bfp4
	Int32  = chip.Int32
	UInt32 = chip.UInt32
	UInt16 = chip.UInt16
	UInt8  = chip.UInt8
)

// The fidelities, from fastest to most exact.
const (
	LoFi  = chip.LoFi
	HiFi2 = chip.HiFi2
	HiFi3 = chip.HiFi3
	HiFi4 = chip.HiFi4
)

// Rect is a rectangle of cores, named by logical position.
type Rect = chip.Rect

// Core is the one core in column x of row y.
func Core(x, y int) Rect { return Rect{First: chip.Core{X: x, Y: y}, Last: chip.Core{X: x, Y: y}} }

// CoreRange is the rectangle from a top left core to a bottom right one, both included.
func CoreRange(first, last Rect) Rect { return Rect{First: first.First, Last: last.Last} }

// Grid is the rectangle of this size whose top left core is (0,0).
func Grid(width, height int) Rect { return CoreRange(Core(0, 0), Core(width-1, height-1)) }

// Receivers are the cores that a multicast goes to: a [Rect], [OwnRow], [OwnColumn] or a [ReceiversFunc].
type Receivers = chip.Receivers

// ReceiversFunc gives the sender in column x of row y a rectangle of its own. It runs while the kernel is traced.
type ReceiversFunc func(x, y int) Rect

// From calls f.
func (f ReceiversFunc) From(sender chip.Core) Rect { return f(sender.X, sender.Y) }

// OwnRow gives each sender the cores of a rectangle's columns that lie in the sender's own row.
func OwnRow(within Rect) Receivers { return chip.OwnRow(within) }

// OwnColumn gives each sender the cores of a rectangle's rows that lie in the sender's own column.
func OwnColumn(within Rect) Receivers { return chip.OwnColumn(within) }
