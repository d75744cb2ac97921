package paging

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/internal/vector"
)

// offsetOf is where an element is stored, counted in elements.
func offsetOf(buffer *launch.Buffer, element int) int {
	_, rows, cols := buffer.Matrices()
	matrix, row, col := element/cols/rows, element/cols%rows, element%cols
	if buffer.RowMajor {
		return element/cols*buffer.PageSize()/buffer.Format.ElementBytes() + col
	}
	page := (matrix*chip.TilesFor(rows)+row/32)*chip.TilesFor(cols) + col/32
	return page*1024 + row%32/16*512 + col%32/16*256 + row%16*16 + col%16
}

// checkLayout stores numbers that the format holds exactly, over memory that is not clear.
func checkLayout(t require.TestingT, buffer *launch.Buffer, seed uint64) {
	random, size := rand.New(rand.NewPCG(seed, 0)), buffer.Format.ElementBytes()
	var elements Elements
	want := make([]byte, buffer.Size())
	for i := range buffer.Elements() {
		stored := want[offsetOf(buffer, i)*size:][:size]
		if buffer.Format.IsInteger() {
			copy(stored, tile.View[byte]([]uint32{random.Uint32()}))
			elements.Ints = append(elements.Ints, stored...)
		} else {
			elements.Floats = append(elements.Floats, float32(random.IntN(255)-127))
			tile.FromHost(tile.Page{Format: buffer.Format, Bytes: stored}, tile.View[uint32](elements.Floats[i:]))
		}
	}
	got := bytes.Repeat([]byte{0xaa}, buffer.Size())
	encodeTo(got, launch.Banks{}, buffer, elements)
	require.True(t, bytes.Equal(want, got), "pages of %+v", buffer)
	require.Equal(t, elements, Decode(buffer, got))
}

func TestEveryElementHasItsPlace(t *testing.T) {
	defer func(was bool) { vector.Enabled = was }(vector.Enabled)
	available := vector.Enabled
	rapid.Check(t, func(t *rapid.T) {
		vector.Enabled = available && rapid.Bool().Draw(t, "vectors")
		shape := []int{rapid.IntRange(1, 2).Draw(t, "count"), rapid.IntRange(1, 70).Draw(t, "rows"), 100 - rapid.IntRange(0, 99).Draw(t, "cols")}
		checkLayout(t, &launch.Buffer{
			Format:   rapid.SampledFrom([]chip.Format{chip.BF16, chip.F32, chip.F16, chip.Int32, chip.UInt16, chip.UInt8}).Draw(t, "format"),
			Shape:    shape[rapid.IntRange(0, 2).Draw(t, "dropped"):],
			RowMajor: rapid.Bool().Draw(t, "row-major"),
		}, 1)
	})
}

func TestLargeArraysAreSharedOut(t *testing.T) {
	for _, rowMajor := range []bool{false, true} {
		checkLayout(t, &launch.Buffer{Format: chip.BF16, Shape: []int{3, 333, 545}, RowMajor: rowMajor}, 2)
	}
}

func TestHostRounding(t *testing.T) {
	inf, nan := float32(math.Inf(1)), math.Float32frombits(0x7fffffff)
	for _, c := range []struct {
		format   chip.Format
		in, want []float32
	}{
		{chip.BF16, []float32{257, 259, 257.01, -259, math.MaxFloat32, -inf, nan, 0x1p-130}, []float32{256, 260, 258, -260, inf, -inf, nan, 0x1p-130}},
		{chip.F16, []float32{2049, 2051, 65519, 65520, -inf, nan, 0x1p-24, 0x1p-25, 0x1.8p-24}, []float32{2048, 2052, 65504, inf, -inf, nan, 0x1p-24, 0, 0x1p-23}},
		{chip.Bfp8, []float32{127.9, 2.5, 3.5, -3.4, -0.5, 1e-30}, []float32{127, 2, 4, -3, 0, 0}},
		{chip.Bfp4, []float32{7.9, 2.5, 3.5, -3.4, -0.5, 1e-30}, []float32{7, 2, 4, -3, 0, 0}},
		{chip.Bfp8, []float32{0x1p-126, -0x1.8p-126, 0x1p-127}, []float32{0x1p-126, -0x1.8p-126, 0}},
	} {
		buffer := &launch.Buffer{Format: c.format, Shape: []int{len(c.in)}}
		got := Decode(buffer, Encode(buffer, Elements{Floats: c.in})).Floats
		require.Equal(t, fmt.Sprint(c.want), fmt.Sprint(got), c.format)
	}
}

func TestBlockFormatsKeepWhatTheyHold(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for format, steps := range map[chip.Format]float64{chip.Bfp8: 64, chip.Bfp4: 4} {
		buffer := &launch.Buffer{Format: format, Shape: []int{45, 70}}
		values := lo.Times(buffer.Elements(), func(int) float32 { return random.Float32()*4 - 2 })
		once := Decode(buffer, Encode(buffer, Elements{Floats: values}))
		require.InDeltaSlice(t, values, once.Floats, 1/steps)
		require.Equal(t, once, Decode(buffer, Encode(buffer, once)))
	}
}
