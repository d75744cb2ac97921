package graph

import (
	"errors"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/expr"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// job is a launch that is being written.
type job struct {
	*compiler
	launch int
	pos    diag.Pos
	cores  []chip.Core
	cbs    int
	bytes  int  // of all its CBs
	isLong bool // a kernel may have more code than its processor holds
}

// newJob starts a launch on enough cores for so many items.
func (c *compiler) newJob(n *node, items int) *job {
	cores := chip.Set{c.Chip.Grid()}.Cores()
	return c.newJobOn(n, cores[:min(items, len(cores))])
}

func (c *compiler) newJobOn(n *node, cores []chip.Core) *job {
	return &job{compiler: c, launch: c.AddLaunch(n.name), pos: n.pos, cores: cores}
}

func (j *job) set() chip.Set { return chip.Gather(j.cores) }

// ring is a CB of tiles.
type ring struct {
	index  int
	format chip.Format
}

func (j *job) newRing(format chip.Format, tiles int) ring {
	j.AddCB(j.launch, launch.CB{
		Index: j.cbs, Format: format, Pages: tiles, PageSize: format.TileBytes(), Cores: j.set(), Pos: j.pos,
		Partial: true, // nothing need write a tile's padding
	})
	j.cbs, j.bytes = j.cbs+1, j.bytes+tiles*format.TileBytes()
	return ring{j.cbs - 1, format}
}

func (r ring) tile(i *ir.Value) *expr.Expr { return expr.Tile(r.index, r.format, i) }

func (r ring) block(first *ir.Value) *expr.Expr { return expr.Block(r.index, r.format, first) }

// kernel is one of a job's three kernels.
type kernel struct {
	*builder.Kernel
	job     *job
	vars    index.Space
	scratch *int // the launch's scratch memory that is this kernel's
	err     error
}

func (j *job) newKernel(spec launch.Kernel) *kernel {
	spec.Launch, spec.Cores = j.launch, j.set()
	return &kernel{Kernel: j.NewKernel(spec, j.pos), job: j}
}

func (j *job) reader(body func(*kernel)) {
	k := j.newKernel(launch.Kernel{Thread: chip.Reader})
	body(k)
	k.finish()
}

func (j *job) writer(body func(*kernel)) {
	k := j.newKernel(launch.Kernel{Thread: chip.Writer, NoC: 1})
	body(k)
	k.NoCAsyncWriteBarrier()
	k.finish()
}

// compute writes a kernel with a 32-bit DST. It takes all of DST, so that math and pack cannot overlap, only if half is too little.
func (j *job) compute(body func(*kernel)) (err error) {
	for _, fullSync := range []bool{false, true} {
		k := j.newKernel(launch.Kernel{Thread: chip.Compute, Fidelity: j.fidelity, WideDST: true, FullSync: fullSync})
		if body(k); k.err == nil {
			k.finish()
		}
		if err = k.err; !errors.Is(err, expr.ErrNoRoom) {
			break
		}
	}
	return err
}

// Generous estimates of the bytes of code for an op. An op on tiles counts the init and change of format that it may get.
const (
	bytesPerInstruction = 4
	bytesPerCall        = 100
	bytesPerTileOp      = 300
)

func (k *kernel) finish() {
	size := 0
	for op := range (&ir.Op{Def: ir.Module, Regions: []*ir.Block{k.Body()}}).Walk() {
		switch {
		case op.OperandFor(ir.SrcA) != nil || op.OperandFor(ir.PackTo) != nil:
			size += bytesPerTileOp
		case op.Def.Effect == ir.Writes && op.Def.Threads != 0 && op.Def != ttkernel.StoreToL1:
			size += bytesPerCall
		default:
			size += bytesPerInstruction
		}
	}
	k.job.isLong = k.job.isLong || size > k.job.Chip.CodeSize(k.Spec.Thread)
	k.Finish()
}

// kernels writes all three kernels of a group's job.
func (j *job) kernels(g *group, read, compute, write func(*kernel)) error {
	if j.cbs > chip.MaxCBs || j.bytes > cbBudget {
		return errTooLarge
	}
	j.reader(read)
	j.writer(write)
	if err := j.compute(compute); err != nil {
		return err
	}
	return lo.Ternary(j.isLong && len(g.members) > 1, errTooLarge, nil)
}

func (k *kernel) value(e index.Expr) *ir.Value { return e.Emit(k.Builder) }

// each loops over the core's share of some items.
func (k *kernel) each(items int, body func(item index.Expr)) {
	k.Each(items, k.job.cores, func(item *ir.Value) { body(k.vars.Var(builder.Named("item", item), items)) })
}

// repeat loops a fixed number of times.
func (k *kernel) repeat(count int, body func(i index.Expr)) { k.upTo(k.Const(count), count, body) }

// upTo loops a number of times that is at most limit.
func (k *kernel) upTo(count *ir.Value, limit int, body func(i index.Expr)) {
	if n, known := arith.ConstantOf(count); known && n == 1 {
		body(index.Expr{})
		return
	}
	k.Range(count, func(i *ir.Value) { body(k.vars.Var(i, limit)) })
}

// atMost is the lesser of e and a number.
func (k *kernel) atMost(e index.Expr, limit int) *ir.Value {
	switch low, high := e.Range(); {
	case low >= limit:
		return k.Const(limit)
	case high <= limit:
		return k.value(e)
	}
	return k.Binary(arith.MinSI, k.value(e), k.Const(limit))
}

// left is how many of a total's items are in the run of so many that starts at first. It is negative past the end.
func (k *kernel) left(total int, first index.Expr, run int) *ir.Value {
	return k.atMost(index.Const(total).Sub(first), run)
}

// when runs then if no guard is negative, and otherwise runs otherwise, which may be nil.
func (k *kernel) when(guards []index.Expr, then, otherwise func()) {
	var all *ir.Value
	for _, guard := range guards {
		switch low, high := guard.Range(); {
		case high < 0 && otherwise != nil:
			otherwise()
			return
		case high < 0:
			return
		case low < 0 && all != nil:
			all = k.Binary(arith.OrI, all, k.value(guard))
		case low < 0:
			all = k.value(guard)
		}
	}
	if all == nil {
		then()
		return
	}
	k.If(k.Compare(arith.SGE, all, k.Const(0)), then, otherwise)
}

func (k *kernel) reserve(r ring, tiles int) { k.CBReserveBack(k.CB(r.index), k.Const(tiles)) }
func (k *kernel) push(r ring, tiles int)    { k.CBPushBack(k.CB(r.index), k.Const(tiles)) }
func (k *kernel) wait(r ring, tiles int)    { k.CBWaitFront(k.CB(r.index), k.Const(tiles)) }
func (k *kernel) pop(r ring, tiles int)     { k.CBPopFront(k.CB(r.index), k.Const(tiles)) }

// pages gives the address of each of a block's tiles.
type pages func(tile index.Expr) *ir.Value

func (k *kernel) pagesFrom(start *ir.Value, format chip.Format) pages {
	return func(tile index.Expr) *ir.Value { return k.Add(start, k.value(tile.Times(format.TileBytes()))) }
}

// back reserves a block.
func (k *kernel) back(r ring, tiles int) pages {
	k.reserve(r, tiles)
	return k.pagesFrom(k.GetWritePtr(k.CB(r.index)), r.format)
}

// fetch reserves a block, has read start filling it, and pushes it once that is done.
func (k *kernel) fetch(r ring, tiles int, read func(to pages)) {
	read(k.back(r, tiles))
	k.NoCAsyncReadBarrier()
	k.push(r, tiles)
}

// fetchConstant pushes a constant tile.
func (k *kernel) fetchConstant(r ring, element func(row, col int) float64) {
	k.fetch(r, 1, func(to pages) { k.ReadPage(k.job.constantTile(r.format, element), k.Const(0), to(index.Expr{})) })
}

// drain writes a block to the tiles of a node that at gives.
func (k *kernel) drain(r ring, tiles int, to storage, s shape, at func(i index.Expr) place) {
	k.wait(r, tiles)
	from := k.pagesFrom(k.GetReadPtr(k.CB(r.index)), r.format)
	k.repeat(tiles, func(i index.Expr) { k.WritePage(from(i), to.buffer, k.value(s.tiles().number(at(i)))) })
	k.NoCAsyncWritesFlushed()
	k.pop(r, tiles)
}

// scratchOf is the address of the kernel's scratch memory, which it makes at least so large.
func (k *kernel) scratchOf(size int) *ir.Value {
	if k.scratch == nil {
		k.scratch = new(k.job.AddScratch(k.job.launch, launch.Scratch{Cores: k.Spec.Cores, Pos: k.job.pos}))
	}
	scratch := &k.Launch().Scratch[*k.scratch]
	scratch.Size = max(scratch.Size, size)
	return k.Scratch(*k.scratch)
}
