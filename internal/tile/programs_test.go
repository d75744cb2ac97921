package tile_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
)

// The programs here move raw pages, so that no conversion on the host stands between a test and the chip's bits.

// A step is an op on CBs of two formats, packed to a third. A product starts from a copy of a third tile.
type step struct {
	op        string
	a, b, out chip.Format
}

// A setup is one compute kernel.
type setup struct {
	name     string
	fidelity chip.Fidelity
	options  []dsl.ComputeOption
	steps    []step
}

const (
	bf16, f32, f16, bfp8, bfp4 = chip.BF16, chip.F32, chip.F16, chip.Bfp8, chip.Bfp4
	i32, u32, u16, u8          = chip.Int32, chip.UInt32, chip.UInt16, chip.UInt8
)

// stepsAmong copies from each format to each, and computes with several pairs of them.
func stepsAmong(fidelity chip.Fidelity, formats ...chip.Format) (steps []step) {
	for i, a := range formats {
		next := formats[(i+1)%len(formats)]
		steps = append(steps, step{"mul", a, a, formats[0]}, step{"matmul", a, a, formats[0]})
		if fidelity != chip.HiFi4 { // nothing else depends on it
			continue
		}
		for _, out := range formats {
			steps = append(steps, step{"copy", a, a, out})
		}
		steps = append(steps, step{"add", a, a, formats[0]}, step{"sub", next, a, formats[0]}, step{"matmul", a, next, a})
	}
	return steps
}

func setupsAt(fidelity chip.Fidelity) []setup {
	narrow, wide := []dsl.ComputeOption{dsl.NarrowDST()}, []dsl.ComputeOption{dsl.FP32Accumulate()}
	setups := []setup{
		{"narrow", fidelity, narrow, stepsAmong(fidelity, bf16, f32, bfp8, bfp4)},
		{"wide", fidelity, nil, stepsAmong(fidelity, f32, bf16, bfp8, bfp4)},
		{"narrow-f16", fidelity, narrow, stepsAmong(fidelity, f16, f32)},
		{"wide-f16", fidelity, wide, stepsAmong(fidelity, f32, f16)},
		{"bytes", fidelity, nil, []step{{"mul", u8, u8, i32}, {"matmul", u8, u8, u32}, {"add", u8, u8, u8}, {"add", u8, u8, i32}}},
	}
	if fidelity != chip.HiFi4 {
		return setups
	}
	return append(setups,
		setup{"narrow-f32", fidelity, narrow, stepsAmong(fidelity, f32)},
		setup{"only-f32", fidelity, nil, stepsAmong(fidelity, f32)},
		setup{"exact-f16", fidelity, nil, []step{{"copy", f32, f32, f32}, {"copy", f32, f32, f16}, {"copy", f16, f16, f32}, {"copy", f32, f32, f32}}},
		setup{"integers", fidelity, nil, []step{
			{"copy", i32, i32, i32}, {"add", f32, f32, f32}, {"copy", u8, u8, u8}, {"copy", u32, u32, u32}, {"copy", f32, f32, f32},
			{"copy", u8, u8, i32}, {"matmul", f32, f32, f32}, {"copy", i32, i32, u8}, {"add", u8, u8, u32},
		}},
		setup{"f32-beside-integers", fidelity, nil, []step{{"add", f32, f32, f32}, {"copy", i32, i32, i32}}},
		setup{"f32-beside-exact", fidelity, nil, []step{{"tilize", f32, f32, f32}, {"add", f32, f32, f32}, {"untilize", f32, f32, f32}}},
		setup{"rearranged", fidelity, nil, []step{
			{"tilize", i32, i32, i32}, {"tilize", f32, f32, f32}, {"tilize", bf16, bf16, bf16}, {"untilize", u32, u32, u32}, {"transpose", u8, u8, u8},
		}},
		setup{"rearranged-shorts", fidelity, nil, []step{{"transpose", u16, u16, u16}, {"tilize", u16, u16, u16}, {"untilize", u16, u16, u16}}},
		setup{"rearranged-f16", fidelity, nil, []step{
			{"untilize", f32, f32, f16}, {"copy", f16, f16, f16}, {"tilize", f32, f32, f16}, {"copy", f32, f32, f16}, {"tilize", f16, f16, f16}, {"untilize", f16, f16, f32},
		}},
		setup{"only-bytes", fidelity, nil, []step{{"copy", u8, u8, u8}, {"untilize", u8, u8, u8}}},
		setup{"only-f16", fidelity, wide, []step{{"copy", f16, f16, f16}}},
		setup{"shorts", fidelity, nil, []step{{"copy", u16, u16, u16}, {"add", bf16, bf16, bf16}, {"copy", u16, u16, u16}, {"copy", bf16, bf16, bf16}}},
	)
}

// centres are the exponents that each tile of an input is spread round.
var centres = []int{127, 127, 3, 63, 110, 119, 135, 142, 190, 252}

// rawTile has zeros, ties, neighbours that cancel and special values, and every kind of code of a block format.
func rawTile(random *rand.Rand, format chip.Format, centre int) []byte {
	spread := []int{1, 3, 12, 200}[random.Uint32()%4]
	exponent := func() uint32 { return uint32(min(max(centre-spread+int(random.Uint32()%uint32(2*spread)), 0), 255)) }
	page := make([]byte, format.TileBytes())
	for i := range page {
		page[i] = byte(random.Uint32())
	}
	for i := range chip.TileElements {
		x := random.Uint32()&0x807fffff | exponent()<<23
		switch kind := random.Uint32() % 64; {
		case kind < 6:
			x &= 1 << 31
		case kind < 22:
			x &= ^uint32(0) << (random.Uint32() % 24)
		case kind < 26:
			x |= 0x7ff000
		case kind == 26 && centre > 140:
			x = x&0x80400000 | 0x7f800000
		}
		switch {
		case format == f32:
			binary.LittleEndian.PutUint32(page[4*i:], x)
		case format == bf16:
			binary.LittleEndian.PutUint16(page[2*i:], uint16(x>>16))
		case format == f16:
			binary.LittleEndian.PutUint16(page[2*i:], uint16(x>>16&0x8000|uint32(min(max(int(x>>23&255)-112, 0), 31))<<10|x>>13&0x3ff))
		case format == i32 && centre == 127:
			binary.LittleEndian.PutUint32(page[4*i:], x%600-200)
		case format.IsBlock() && i < 64:
			page[i] = byte(exponent())
		case format == bfp8 && page[64+i] == 0x80 && centre < 140: // minus infinity would swamp every sum
			page[64+i] = 0
		case format == bfp4 && centre < 140 && page[64+i/2]>>(i%2*4)&15 == 8:
			page[64+i/2] ^= 8 << (i % 2 * 4)
		}
	}
	return page
}

func (s setup) prefix() string { return fmt.Sprintf("%s/%d", s.name, s.fidelity) }

func (s setup) output(i int) string {
	step := s.steps[i]
	return fmt.Sprintf("%s/%d/%s-%v-%v-to-%v", s.prefix(), i, step.op, step.a, step.b, step.out)
}

func rawBuffer(declare func(string, dsl.Format, ...int) dsl.Buffer, name string, format chip.Format, tiles int) dsl.Buffer {
	return declare(name, u8, tiles, format.TileBytes()).RowMajor()
}

const operandsPerRound = 3

// inputCB gives int32 CB 0, whose format some of Metalium's calls consult unasked.
func inputCB(f chip.Format) int { return int(f+u8-i32) % int(u8) }

func outputCB(f chip.Format) int { return 16 + int(f) }

// declare puts the setup on a core. Each round does every step, on three tiles of each format.
func (s setup) declare(p *dsl.Program, core dsl.Rect, inputs device.Arrays) {
	cores := p.On(core)
	var formats, packed []chip.Format
	var sources, results []dsl.Buffer
	for i, step := range s.steps {
		formats, packed = append(formats, step.a, step.b), append(packed, step.out)
		results = append(results, rawBuffer(p.Output, s.output(i), step.out, len(centres)))
	}
	formats = slices.Compact(slices.Sorted(slices.Values(formats)))
	for _, format := range formats {
		name := fmt.Sprint(s.prefix(), "/", format)
		sources, inputs[name] = append(sources, rawBuffer(p.Input, name, format, operandsPerRound*len(centres))), rawInput(name, format)
		cores.CB(inputCB(format), format, operandsPerRound)
	}
	for _, format := range slices.Compact(slices.Sorted(slices.Values(packed))) {
		cores.CB(outputCB(format), format, 1)
	}

	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for round := range kernel.Range(len(centres)) {
			for i, format := range formats {
				for n := range kernel.Range(operandsPerRound) {
					noc.ReadPage(sources[i], round.Mul(operandsPerRound).Add(n), kernel.CB(inputCB(format)).Produce(1).WritePtr()).ReadBarrier()
				}
			}
		}
	})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Range(len(centres)) {
			for _, format := range formats {
				kernel.CB(inputCB(format)).Consume(operandsPerRound)
			}
			for _, step := range s.steps {
				step.trace(kernel, dst)
			}
		}
	}, append(s.options, dsl.Fidelity(s.fidelity))...)
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for round := range kernel.Range(len(centres)) {
			for i, step := range s.steps {
				cb := kernel.CB(outputCB(step.out)).WaitFront(1)
				noc.WritePage(results[i], round, cb.ReadPtr()).WriteBarrier()
				cb.PopFront(1)
			}
		}
	})
}

func rawInput(name string, format chip.Format) device.Array {
	seed := fnv.New64()
	fmt.Fprint(seed, name)
	random := rand.New(rand.NewPCG(seed.Sum64(), 0))
	var pages []byte
	for _, centre := range centres {
		pages = slices.Concat(pages, rawTile(random, format, centre), rawTile(random, format, centre), rawTile(random, format, []int{centre, 2*centre - 127, 85}[random.Uint32()%3]))
	}
	return device.NewArray(pages, operandsPerRound*len(centres), format.TileBytes())
}

func (s step) trace(kernel *dsl.Kernel, dst *dsl.DST) {
	a, b, out := kernel.CB(inputCB(s.a)), kernel.CB(inputCB(s.b)), kernel.CB(outputCB(s.out)).ReserveBack(1)
	defer out.PushBack(1)
	switch s.op {
	case "tilize":
		dst.Tilize(a, out, 1, 1)
		return
	case "untilize":
		dst.Untilize(a, out, 1, 1)
		return
	}
	dst.Acquire()
	switch s.op {
	case "transpose":
		dst.TransposeTile(a, 1, 1)
	case "copy":
		dst.CopyTile(a, 1, 1)
	case "add":
		dst.AddTiles(a, b, 0, 1, 1)
	case "sub":
		dst.SubTiles(a, b, 0, 1, 1)
	case "mul":
		dst.CopyTile(a, 2, 1).MulTiles(a, b, 0, 1, 1)
	case "matmul":
		dst.CopyTile(a, 2, 1).MatmulTiles(a, b, 0, 1, 1).MatmulTiles(a, b, 1, 0, 1)
	}
	dst.Commit().Wait().Pack(1, out).Release()
}
