package gallery

import "github.com/tilewright/tilewright/dsl"

// HelloMovers prints a line from each of a core's two data-movement processors.
func HelloMovers(chip dsl.Chip) *dsl.Program {
	p := dsl.NewProgram("hello_movers", chip)
	core := p.On(dsl.Core(0, 0))
	core.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.Println("hello from the reader of column", kernel.CoreX())
	})
	core.Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.Println("hello from the writer of column", kernel.CoreX())
	})
	return p
}

// HelloCompute prints a line from a compute kernel.
func HelloCompute(chip dsl.Chip) *dsl.Program {
	p := dsl.NewProgram("hello_compute", chip)
	p.On(dsl.Core(0, 0)).Compute(func(kernel *dsl.Kernel, _ *dsl.DST) { kernel.Println("hello from compute") })
	return p
}

// HelloFloat prints the parameter "x", and compares the two numbers of "pair" on a processor that has no floating-point unit.
func HelloFloat(chip dsl.Chip) *dsl.Program {
	p := dsl.NewProgram("hello_float", chip)
	x := p.FloatParam("x", 0)
	pair := p.Input("pair", dsl.F32, 2).RowMajor()

	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(pair.PageSize())
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		numbers := kernel.Addr(scratch)
		noc.ReadPage(pair, 0, numbers).ReadBarrier()
		kernel.Println("x is", kernel.Float(x))
		kernel.Println("the first is larger:", numbers.Load32().GtF32(numbers.Add(4).Load32()))
	})
	return p
}
