package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
)

// scene is a case in the making: the program, and beside it the data that it will be given and must give.
type scene struct {
	*Case
	*chooser
	program *dsl.Program
	data    *rand.PCG
	prefix  string
	names   int
	inDRAM  bool // the family lays out its buffers itself
}

func newScene(name string, chip dsl.Chip) *scene {
	program := dsl.NewProgram(name, chip)
	return &scene{program: program, Case: &Case{
		Family: name, Chip: chip, Program: program, Inputs: device.Arrays{}, Want: device.Arrays{}, Slack: map[string][]float32{},
	}}
}

func (s *scene) add(choices *chooser, name string) {
	s.chooser, s.inDRAM = choices, false
	s.data = rand.NewPCG(s.seed("data"), 0)
	families[slices.Index(Families(), name)].add(s)
}

func (s *scene) newName(stem string) string {
	s.names++
	return fmt.Sprint(s.prefix, stem, s.names)
}

var (
	// floatFormats go together in a kernel. F16 does not go with them.
	floatFormats = []dsl.Format{dsl.BF16, dsl.F32, dsl.Bfp8, dsl.Bfp4}
	// plainFormats are those whose tiles can be moved in pieces.
	plainFormats = []dsl.Format{dsl.BF16, dsl.F32, dsl.F16, dsl.Int32, dsl.UInt32, dsl.UInt16, dsl.UInt8}
	allFormats   = slices.Concat(plainFormats, []dsl.Format{dsl.Bfp8, dsl.Bfp4})
)

// shape is that of a matrix.
type shape struct{ rows, cols int }

// column is the shape of so many whole tiles, one above the other.
func column(tiles int) shape { return shape{tiles * side, side} }

func (m shape) tiles() int { return chip.TilesFor(m.rows) * chip.TilesFor(m.cols) }

// lines visits each row of each tile: where it starts in the tile and in the matrix, and how much of it is not padding.
func (m shape) lines(visit func(tile, inTile, inMatrix, length int)) {
	across := chip.TilesFor(m.cols)
	for row := range m.rows {
		for col := 0; col < m.cols; col += side {
			visit(row/side*across+col/side, row%side*side, row*m.cols+col, min(side, m.cols-col))
		}
	}
}

// ragged is the length of so many tiles, often less some padding.
func (s *scene) ragged(tiles int) int {
	return tiles*side - pick(s.chooser, "padding", 0, 1, 15, 16, 17, 31)
}

// input declares an input of random numbers that its format holds exactly, and gives its tiles.
func (s *scene) input(format dsl.Format, m shape) (dsl.Buffer, []tile) {
	return s.inputOf(format, m, s.numbers(format, m.rows*m.cols, false))
}

// operand is an input for arithmetic. It may hold small whole numbers, on which the matrix unit must be exact.
func (s *scene) operand(format dsl.Format, m shape, whole bool) (dsl.Buffer, []tile) {
	return s.inputOf(format, m, s.numbers(format, m.rows*m.cols, whole))
}

func (s *scene) inputOf(format dsl.Format, m shape, values []float64) (dsl.Buffer, []tile) {
	name := s.newName("in")
	s.Inputs[name] = arrayOf(format, values, m.rows, m.cols)
	tiles := lo.Times(m.tiles(), func(int) tile { return exactly(make([]float64, elements)) })
	m.lines(func(tile, inTile, inMatrix, length int) { copy(tiles[tile].low[inTile:], values[inMatrix:][:length]) })
	return s.placed(s.program.Input(name, format, m.rows, m.cols), m), tiles
}

// numbers are any integers of a format, or fractions between -2 and 2.
func (s *scene) numbers(format dsl.Format, n int, whole bool) []float64 {
	values, kept := make([]float64, n), precision(format)
	for i := range values {
		switch bits := s.data.Uint64(); {
		case whole:
			values[i] = float64(bits%5) - lo.Ternary(format.IsInteger(), 0.0, 2)
		case format == dsl.Int32:
			values[i] = float64(int32(bits))
		case format.IsInteger():
			values[i] = float64(bits >> (64 - 8*format.ElementBytes()))
		case format.IsBlock():
			values[i] = float64(int64(bits%(2<<kept-1))-(1<<kept-1)) / float64(int(1)<<(kept-1))
		case format == dsl.F16: // clear of its subnormal numbers
			values[i] = towardZero(float64(int64(bits)>>48)/(1<<14), kept)
		default:
			values[i] = towardZero(float64(int64(bits))/(1<<62), kept)
		}
	}
	return values
}

func arrayOf(format dsl.Format, values []float64, shape ...int) device.Array {
	array := device.NewArray(values, shape...)
	if format.IsInteger() {
		return device.NewArray(array.Int64s(), shape...)
	}
	return device.NewArray(array.Float32s(), shape...)
}

// output declares an output that must come to hold these tiles.
func (s *scene) output(format dsl.Format, m shape, tiles []tile) dsl.Buffer {
	values := make([]float64, m.rows*m.cols)
	var slack []float32
	if slices.ContainsFunc(tiles, func(t tile) bool { return !t.isExact() }) {
		slack = make([]float32, len(values))
	}
	m.lines(func(tile, inTile, inMatrix, length int) {
		low, high := tiles[tile].low[inTile:][:length], tiles[tile].high[inTile:][:length]
		copy(values[inMatrix:], low)
		for i := 0; i < length && slack != nil; i++ {
			values[inMatrix+i], slack[inMatrix+i] = span{low[i], high[i]}.middle()
		}
	})
	return s.outputOf(format, m, values, slack)
}

func (s *scene) outputOf(format dsl.Format, m shape, values []float64, slack []float32) dsl.Buffer {
	name := s.newName("out")
	if s.Want[name] = arrayOf(format, values, m.rows, m.cols); slack != nil {
		s.Slack[name] = slack
	}
	return s.placed(s.program.Output(name, format, m.rows, m.cols), m)
}

// maxInL1 is the most tiles of a buffer in L1. It leaves room for those of many joined cases.
const maxInL1 = 8

// placed leaves a tiled buffer in DRAM, or deals or shards it among some cores.
func (s *scene) placed(buffer dsl.Buffer, m shape) dsl.Buffer {
	if s.inDRAM || m.tiles() > maxInL1 || !s.seldom("in-l1", 5) {
		return buffer
	}
	x, y := s.between("x", 0, s.Chip.Grid().Width()-4), s.between("y", 0, 2)
	cores := dsl.CoreRange(dsl.Core(x, y), dsl.Core(x+3, y+1))
	switch s.oneOf("memory", "grid", "cores", "shards") {
	case "grid":
		return buffer.InL1()
	case "cores":
		return buffer.InL1(cores)
	}
	return buffer.Sharded(cores, side*s.between("shard", 1, chip.TilesFor(m.rows)), side*s.between("shard", 1, chip.TilesFor(m.cols)))
}
