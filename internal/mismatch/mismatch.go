// Package mismatch compares a run's outputs with what they should be, and says which tiles are wrong and who wrote them.
package mismatch

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects/launch"
)

const pagesPrinted = 8

// Error describes an output with wrong elements.
type Error struct {
	buffer *launch.Buffer
	pages  []*wrongPage
}

type wrongPage struct {
	index, wrong int
	worst        element
	writer       string
}

type element struct {
	index            int
	got, want, slack float64
}

// excess is infinite for a NaN, so that none hides behind a smaller error.
func (e element) excess() float64 {
	if excess := math.Abs(e.got-e.want) - e.slack; !math.IsNaN(excess) {
		return excess
	}
	return math.Inf(1)
}

// Within compares an output with an array of the same length, whose element i it may miss by slack[i].
// With no slack they must be equal. An infinity or a NaN matches only its like, unless the slack is infinite.
// It gives nil if all match.
func Within(buffer *launch.Buffer, got, want device.Array, slack []float32) *Error {
	if got.IsInteger() {
		return find(buffer, got.Int64s(), want.Int64s(), slack)
	}
	return find(buffer, got.Float32s(), want.Float32s(), slack)
}

func find[T float32 | int64](buffer *launch.Buffer, got, want []T, slack []float32) *Error {
	e := &Error{buffer: buffer}
	for i, w := range want {
		if got[i] == w || slack != nil && slack[i] > math.MaxFloat32 {
			continue
		}
		at := element{index: i, got: float64(got[i]), want: float64(w)}
		if slack != nil {
			at.slack = float64(slack[i])
		}
		if !(math.Abs(at.got-at.want) <= at.slack) && (!math.IsNaN(at.got) || !math.IsNaN(at.want)) {
			e.add(at)
		}
	}
	return e.orNil()
}

// Bits compares the outputs of two runs bit for bit. It gives nil if they are the same.
func Bits(buffer *launch.Buffer, got, want device.Array) *Error {
	if got.IsInteger() {
		return Within(buffer, got, want, nil)
	}
	e, floats := &Error{buffer: buffer}, got.Float32s()
	for i, w := range want.Float32s() {
		if math.Float32bits(floats[i]) != math.Float32bits(w) {
			e.add(element{index: i, got: float64(floats[i]), want: float64(w)})
		}
	}
	return e.orNil()
}

func (e *Error) orNil() *Error {
	if len(e.pages) == 0 {
		return nil
	}
	return e
}

func (e *Error) add(at element) {
	index := pageOf(e.buffer, at.index)
	i, found := slices.BinarySearchFunc(e.pages, index, func(p *wrongPage, index int) int { return cmp.Compare(p.index, index) })
	if !found {
		e.pages = slices.Insert(e.pages, i, &wrongPage{index: index, worst: at})
	}
	page := e.pages[i]
	page.wrong++
	if at.excess() > page.worst.excess() {
		page.worst = at
	}
}

func pageOf(buffer *launch.Buffer, element int) int {
	_, rows, cols := buffer.Matrices()
	line, col := element/cols, element%cols
	if buffer.RowMajor {
		return line
	}
	return (line/rows*chip.TilesFor(rows)+line%rows/chip.TileSide)*chip.TilesFor(cols) + col/chip.TileSide
}

func (e *Error) Error() string {
	unit, wrong := "tile", 0
	if e.buffer.RowMajor {
		unit = "row"
	}
	for _, page := range e.pages {
		wrong += page.wrong
	}
	var text strings.Builder
	fmt.Fprintf(&text, "output %q: %d of %d elements are wrong, in %d of %d %ss",
		e.buffer.Name, wrong, e.buffer.Elements(), len(e.pages), e.buffer.Pages(), unit)
	for _, page := range e.pages[:min(len(e.pages), pagesPrinted)] {
		at := page.worst
		fmt.Fprintf(&text, "\n  %s %d: %d wrong; %v is %s, want %s", unit, page.index, page.wrong, e.position(at.index), e.number(at.got), e.number(at.want))
		if at.slack > 0 {
			fmt.Fprintf(&text, " ± %.2g", at.slack)
		}
		text.WriteString(page.writer)
	}
	if more := len(e.pages) - pagesPrinted; more > 0 {
		fmt.Fprintf(&text, "\n  and %d more, the last being %s %d", more, unit, e.pages[len(e.pages)-1].index)
	}
	return text.String()
}

func (e *Error) number(x float64) string {
	if e.buffer.Format.IsInteger() {
		return fmt.Sprint(int64(x))
	}
	return fmt.Sprint(float32(x))
}

func (e *Error) position(element int) []int {
	position := make([]int, len(e.buffer.Shape))
	for axis, size := range slices.Backward(e.buffer.Shape) {
		position[axis], element = element%size, element/size
	}
	return position
}

// Buffers are a program's buffers that have the role.
func Buffers(program *device.Program, role launch.Role) (buffers []*launch.Buffer) {
	all := program.Code().Plan.Buffers
	for i := range all {
		if all[i].Role == role {
			buffers = append(buffers, &all[i])
		}
	}
	return buffers
}
