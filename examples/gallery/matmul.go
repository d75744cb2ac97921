package gallery

import "github.com/tilewright/tilewright/dsl"

// The matmuls' CBs.
const (
	leftCB     = 0
	rightCB    = 1
	partialsCB = 2
	productCB  = 16
)

// Shape is the size of c = a x b: a is M x K, and b is K x N.
type Shape struct{ M, K, N int }

func (s Shape) declare(p *dsl.Program) (a, b, c dsl.Buffer) {
	return p.Input("a", dsl.BF16, s.M, s.K), p.Input("b", dsl.BF16, s.K, s.N), p.Output("c", dsl.BF16, s.M, s.N)
}

// MatmulSingleCore computes c = a x b on one core, a tile of c at a time. It reads two tiles from DRAM for every product of tiles.
//
// Like all the matmuls here it sums in a 32-bit DST, and takes options such as dsl.Fidelity.
func MatmulSingleCore(chip dsl.Chip, shape Shape, options ...dsl.ComputeOption) *dsl.Program {
	return matmulByTiles(chip, dsl.Core(0, 0), shape, options)
}

// MatmulMultiCore is MatmulSingleCore with the tiles of c dealt out among all the cores. It reads just as much.
func MatmulMultiCore(chip dsl.Chip, shape Shape, options ...dsl.ComputeOption) *dsl.Program {
	return matmulByTiles(chip, chip.Grid(), shape, options)
}

func matmulByTiles(chip dsl.Chip, on dsl.Rect, shape Shape, options []dsl.ComputeOption) *dsl.Program {
	p := dsl.NewProgram("matmul", chip)
	a, b, c := shape.declare(p)
	inner, across := tilesFor(shape.K), tilesFor(shape.N)

	cores := p.On(on)
	for _, cb := range []int{leftCB, rightCB, productCB} {
		cores.CB(cb, dsl.BF16, 2)
	}
	tiles := cores.Split(c.Tiles())
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Each(tiles) {
			row, col := t.Div(across), t.Mod(across)
			for k := range kernel.Range(inner) {
				noc.ReadTile(a, row.Mul(inner).Add(k), kernel.CB(leftCB).Produce(1).WritePtr())
				noc.ReadTile(b, k.Mul(across).Add(col), kernel.CB(rightCB).Produce(1).WritePtr())
				noc.ReadBarrier()
			}
		}
	})
	cores.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		for range kernel.Each(tiles) {
			dst.Acquire()
			for range kernel.Range(inner) {
				dst.MatmulTiles(kernel.CB(leftCB).Consume(1), kernel.CB(rightCB).Consume(1), 0, 0, 0)
			}
			dst.Commit().Wait().Pack(0, kernel.CB(productCB).Produce(1)).Release()
		}
	}, append([]dsl.ComputeOption{dsl.FP32Accumulate()}, options...)...)
	cores.StreamOut(tiles, dsl.Streams{productCB: c})
	return p
}
