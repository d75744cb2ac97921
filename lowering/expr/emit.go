package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

// ErrNoRoom is the fault of an expression that needs too many slots.
var ErrNoRoom = errors.New("the expression does not fit in DST")

// Engine emits expressions into a compute kernel whose DST width is settled.
type Engine struct {
	B          *builder.Builder
	Spec       *launch.Kernel
	CB         func(index int) *ir.Value
	VectorOnly bool // never do arithmetic on the matrix unit
}

// On is the engine of a kernel that is being built.
func On(k *builder.Kernel) Engine { return Engine{B: k.Builder, Spec: k.Spec, CB: k.CB} }

// Slots is how many slots one result takes, its own included. With replacing, a SlotBlock or Slot of
// that number is where the result goes; give -1 for none. Only the engine's Spec need be set.
func (e Engine) Slots(x *Expr, replacing int) int {
	if x = x.asTile(false); x.err != nil {
		return 0
	}
	return e.plan(x, func(leaf *Expr) bool { return leaf.slot == replacing }).registers
}

// Store computes so many results and packs them into the next reserved pages of a CB. It takes DST and gives it back.
func (e Engine) Store(cb int, count *ir.Value, x *Expr) error {
	to := e.CB(cb)
	tile, _ := to.Type.(ttkernel.CB).Element.(ttcore.Tile)
	x = x.asTile(tile.Format.IsInteger())
	switch {
	case x.err != nil:
		return x.err
	case len(slotLeaves(x)) > 0:
		return errors.New("a stored expression starts from an empty DST, so it cannot read a slot: use Eval and Pack")
	case x.format.IsInteger() != tile.Format.IsInteger():
		return fmt.Errorf("the result is %s, but CB %d holds %v: convert it, with Typecast", lo.Ternary(x.format.IsInteger(), "integer", "floating-point"), cb, tile.Format)
	}
	p := e.plan(x, nil)
	most := e.Spec.DSTSlots() / p.registers
	if most == 0 {
		return fmt.Errorf("%w: it needs %d slots, and the kernel has %d; store a part of it in a CB first, or use FullSync", ErrNoRoom, p.registers, e.Spec.DSTSlots())
	}
	e.inBatches(count, most, func(first *ir.Value, lanes int) {
		e.B.TileRegsAcquire()
		batch{Engine: e, first: first, lanes: lanes, slots: lo.RangeWithSteps(0, p.registers*lanes, lanes), empty: true}.emit(p)
		e.B.TileRegsCommit()
		e.B.TileRegsWait()
		e.repeat(lanes, func(lane *ir.Value) { e.B.PackTile(lane, to, e.B.Const(0)) })
		e.B.TileRegsRelease()
	})
	return nil
}

// inBatches covers a count with batches of the most lanes, and then what is left.
func (e Engine) inBatches(count *ir.Value, most int, emit func(first *ir.Value, lanes int)) {
	b := e.B
	loop := func(from, to *ir.Value, lanes int) {
		b.For(from, to, b.Const(lanes), func(first *ir.Value) { emit(builder.Named("batch", first), lanes) })
	}
	n, known := arith.ConstantOf(count)
	if !known {
		whole := b.Sub(count, b.Mod(count, b.Const(most)))
		if loop(b.Const(0), whole, most); most > 1 {
			loop(whole, count, 1)
		}
		return
	}
	rest := int(n) % most
	if whole := int(n) - rest; whole == most {
		emit(b.Const(0), most)
	} else if whole > 0 {
		loop(b.Const(0), b.Const(whole), most)
	}
	if rest > 0 {
		emit(b.Const(int(n)-rest), rest)
	}
}

func (e Engine) repeat(lanes int, emit func(lane *ir.Value)) {
	if lanes == 1 {
		emit(e.B.Const(0))
		return
	}
	e.B.Range(e.B.Const(lanes), func(lane *ir.Value) { emit(builder.Named("tile", lane)) })
}

// Eval computes so many results into the slots from first on, in a DST that the caller has acquired.
// It changes no other slots but the spare ones.
func (e Engine) Eval(first, count int, x *Expr, spare ...int) error {
	if x = x.asTile(false); x.err != nil {
		return x.err
	}
	replaced := func(leaf *Expr) bool { return leaf.slot == first && (leaf.moves || count == 1) }
	taken := append(lo.RangeFrom(first, count), spare...)
	for _, leaf := range slotLeaves(x) {
		if !replaced(leaf) && lo.Some(taken, lo.RangeFrom(leaf.slot, lo.Ternary(leaf.moves, count, 1))) {
			return fmt.Errorf("slot %d would be overwritten while the expression still reads it", leaf.slot)
		}
	}
	if twice := lo.FindDuplicates(taken); len(twice) > 0 {
		return fmt.Errorf("slot %d is given twice, for the result or as spare", twice[0])
	}
	p := e.plan(x, replaced)
	most := count
	if needed := p.registers - 1; needed > len(spare) {
		return fmt.Errorf("%w: it needs %d spare slots for its parts, and is given %d", ErrNoRoom, needed, len(spare))
	} else if needed > 0 {
		most = lo.Ternary(slices.Equal(spare, lo.RangeFrom(spare[0], len(spare))), len(spare)/needed, 1)
	}
	for done := 0; done < count; done += most {
		b := batch{Engine: e, first: e.B.Const(done), lanes: min(most, count-done), slots: []int{first + done}}
		for register := range p.registers - 1 {
			b.slots = append(b.slots, spare[register*most])
		}
		b.emit(p)
	}
	return nil
}

func slotLeaves(root *Expr) (leaves []*Expr) {
	seen := map[*Expr]bool{}
	var visit func(*Expr)
	visit = func(x *Expr) {
		if seen[x] {
			return
		}
		if seen[x] = true; x.kind == inSlot {
			leaves = append(leaves, x)
		}
		for _, input := range x.inputs {
			visit(input)
		}
	}
	visit(root)
	return leaves
}

// batch is some results that are computed together, a step at a time, so that they share each step's init.
type batch struct {
	Engine
	first *ir.Value // the number of its first result
	lanes int
	slots []int // the first of each register
	empty bool  // DST starts so
}

var matrixOps = map[string]*ir.OpDef{"Add": ttkernel.AddTiles, "Sub": ttkernel.SubTiles, "Mul": ttkernel.MulTiles}

func (b batch) emit(p plan) {
	outer := b.B.Pos
	written := make([]bool, p.registers)
	for _, s := range p.steps {
		b.B.Pos = lo.Ternary(s.Pos.Known(), s.Pos, outer)
		b.repeat(b.lanes, func(lane *ir.Value) {
			if s.method == onMatrix && s.function.Name == "Mul" && (!b.empty || written[s.out.register]) {
				b.vector(sfpu.Named("Fill"), nil, b.slot(s.out, lane), Const(0)) // a product is added to its slot
			}
			b.step(s, lane)
		})
		written[s.out.register] = true
	}
	b.B.Pos = outer
}

func (b batch) slot(at place, lane *ir.Value) *ir.Value {
	if at.callers != nil {
		return b.moved(at.callers, b.B.Const(at.callers.slot), lane)
	}
	return b.add(b.B.Const(b.slots[at.register]), lane)
}

// moved is a leaf's tile or slot for one lane.
func (b batch) moved(leaf *Expr, start, lane *ir.Value) *ir.Value {
	if !leaf.moves {
		return start
	}
	return b.add(b.add(start, b.first), lane)
}

// add keeps constant slots constant whether or not the folding pass runs.
func (b batch) add(x, y *ir.Value) *ir.Value {
	m, xKnown := arith.ConstantOf(x)
	n, yKnown := arith.ConstantOf(y)
	if xKnown && yKnown {
		return b.B.Const(int(m + n))
	}
	return b.B.Add(x, y)
}

func (b batch) step(s step, lane *ir.Value) {
	out := b.slot(s.out, lane)
	in := lo.Map(s.in, func(at place, _ int) *ir.Value { return b.slot(at, lane) })
	tile := func(leaf *Expr) *ir.Value { return b.moved(leaf, leaf.index, lane) }
	switch {
	case s.method == copySlot:
		b.vector(sfpu.Named("CopySlot"), in, out)
	case s.method == load && s.broadcast == "":
		b.B.CopyTile(b.CB(s.cb), tile(s.Expr), out)
	case s.method == load:
		b.B.UnaryBcast(b.CB(s.cb), tile(s.Expr), out, ttkernel.BcastTypes.Case(s.broadcast))
	case s.method == onMatrix:
		x, y := s.inputs[0], s.inputs[1]
		if x.broadcast != "" {
			x, y = y, x
		}
		if y.broadcast == "" {
			op := b.B.Op(matrixOps[s.function.Name], []*ir.Value{b.CB(x.cb), b.CB(y.cb), tile(x), tile(y), out})
			if op.Def == ttkernel.MulTiles { // its slot is empty or has been cleared
				op.Attrs.Set(ttkernel.AccumulateAttr, ir.Bool(true))
			}
		} else {
			b.CB(x.cb) // the call names them by number, but its init needs their handles
			b.CB(y.cb)
			b.B.BinaryBcast(b.B.Const(x.cb), b.B.Const(y.cb), tile(x), tile(y), out, s.binaryType(), ttkernel.BcastTypes.Case(y.broadcast))
		}
	case s.method == reusingSlot:
		i := streamed(s.Expr)
		reuse := ttkernel.ReuseTypes.Case([...]string{"dest_to_srcb", "dest_to_srca"}[i])
		b.B.BinaryDestReuseTiles(b.CB(s.inputs[i].cb), tile(s.inputs[i]), out, s.binaryType(), reuse)
	case s.kind == converted:
		from := s.inputs[0].format
		if !from.IsInteger() {
			from = lo.Ternary(b.Spec.WideDST, chip.F32, chip.BF16)
		}
		b.B.TypecastTile(out, ttcore.DataType(from), ttcore.DataType(s.format))
	default:
		b.vector(s.function, in, out, s.scalars...)
	}
}

func (s step) binaryType() ir.Attr {
	return ttkernel.BinaryTypes.Case(strings.ToLower(s.function.Name))
}

func (b batch) vector(f *sfpu.Function, in []*ir.Value, out *ir.Value, scalars ...*Expr) {
	bits := lo.Map(scalars, func(x *Expr, i int) *ir.Value {
		if x.bits != nil {
			return x.bits
		}
		return b.B.TypedConst(int(f.Bits(x.constant)), f.Scalars[i].Type)
	})
	b.B.Append(f.NewOp(b.B.Pos, b.Spec.WideDST, in, out, bits...))
}
