// Package affine is MLIR's affine.dma_start and affine.dma_wait, with the loop and the map application that index them.
package affine

import (
	"errors"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "affine"}

const mapAttr, lowerAttr, upperAttr, stepAttr = "map", "lowerBoundMap", "upperBoundMap", "step"

// The maps say how many operands are whose, so each row has just one list.
var operands = []ir.OperandDef{{Name: "operands", Types: ir.AnyType, Arity: ir.Variadic}}

// The ops. Take them apart with [AppliedOf], [LoopOf] and [DMAOf].
var (
	Apply = Dialect.Define(ir.OpDef{
		Name: "apply", Operands: operands, Attrs: mapAttrs(mapAttr), Results: []ir.OperandDef{{Name: "result", Types: ir.OneOf(ir.Index)}},
		Effect: ir.Pure, Check: checkApply, Print: printApply, Parse: parseApply,
	})
	For = Dialect.Define(ir.OpDef{
		Name: "for", Operands: operands, Attrs: append(mapAttrs(lowerAttr, upperAttr), ir.AttrDef{Name: stepAttr, Values: ir.Ints(ir.Index)}),
		Results: operands, Regions: 1, Print: printFor, Segments: loopSegments,
	})
	Yield = Dialect.Define(ir.OpDef{Name: "yield", Operands: operands, Terminator: true, Print: fn.PrintHandOver, Parse: fn.ParseHandOver})
	// MLIR keeps the maps of these two among the attributes that any op may have.
	DMAStart = Dialect.Define(ir.OpDef{Name: "dma_start", Operands: operands, Threads: chip.Movers})
	DMAWait  = Dialect.Define(ir.OpDef{Name: "dma_wait", Operands: operands, Threads: chip.Movers})
)

// These functions refer to the rows.
func init() {
	For.Check, For.Parse = checkFor, parseFor
	for _, def := range []*ir.OpDef{DMAStart, DMAWait} {
		def.Check, def.Print, def.Parse = checkDMA, printDMA, parseDMA
	}
}

func mapAttrs(names ...string) (attrs []ir.AttrDef) {
	for _, name := range names {
		attrs = append(attrs, ir.AttrDef{Name: name, Values: ir.AttrsLike[ir.AffineMap]("an affine map")})
	}
	return attrs
}

// reader hands out an op's operands in order. Once it has failed, it hands out nothing.
type reader struct {
	op   *ir.Op
	rest []*ir.Value
	err  error
}

func (r *reader) take(n int) (taken []*ir.Value) {
	if r.err == nil && n > len(r.rest) {
		r.err = errors.New("has fewer operands than its maps need")
	}
	if r.err == nil {
		taken, r.rest = r.rest[:n:n], r.rest[n:]
	}
	return taken
}

func (r *reader) indices(n int) []*ir.Value {
	taken := r.take(n)
	if slices.ContainsFunc(taken, func(v *ir.Value) bool { return v.Type != ir.Index }) {
		r.err = errors.New("must have indices, counts and strides of type index")
	}
	return taken
}

func (r *reader) applied(attr string) Applied {
	m, ok := r.op.Attr(attr).(ir.AffineMap)
	if !ok {
		r.err = errors.New("needs an affine map as its " + attr)
	}
	return Applied{m, r.indices(m.Dims + m.Symbols)}
}

// AppliedOf takes an Apply apart.
func AppliedOf(op *ir.Op) Applied { return (&reader{op: op, rest: op.Operands}).applied(mapAttr) }

// Put makes an Apply compute this map.
func (a Applied) Put(op *ir.Op) {
	op.Operands = slices.Clone(a.Operands)
	op.Attrs.Set(mapAttr, a.Map)
}

func checkApply(op *ir.Op) error {
	r := reader{op: op, rest: op.Operands}
	if a := r.applied(mapAttr); r.err == nil && (len(r.rest) > 0 || len(a.Map.Results) != 1) {
		return errors.New("needs a map with one result, and an operand for each of its inputs")
	}
	return r.err
}

// Loop is the parts of a For. It counts from the largest of Lower up to the smallest of Upper.
type Loop struct {
	Lower, Upper Applied
	Step         int
	Carried      []*ir.Value
}

// LoopOf takes a For apart.
func LoopOf(op *ir.Op) Loop {
	loop, _ := readLoop(op)
	return loop
}

func readLoop(op *ir.Op) (Loop, error) {
	r := reader{op: op, rest: op.Operands}
	loop := Loop{Lower: r.applied(lowerAttr), Upper: r.applied(upperAttr), Step: op.IntAttr(stepAttr)}
	loop.Carried = r.rest
	return loop, r.err
}

// Put gives a For these parts.
func (l Loop) Put(op *ir.Op) {
	op.Operands = slices.Concat(l.Lower.Operands, l.Upper.Operands, l.Carried)
	op.Attrs.Set(lowerAttr, l.Lower.Map)
	op.Attrs.Set(upperAttr, l.Upper.Map)
	op.Attrs.Set(stepAttr, ir.Int{Value: int64(l.Step), Type: ir.Index})
}

func loopSegments(op *ir.Op) []int {
	loop := LoopOf(op)
	return []int{len(loop.Lower.Operands), len(loop.Upper.Operands), len(loop.Carried)}
}

func checkFor(op *ir.Op) error {
	loop, err := readLoop(op)
	carried, last := ir.TypesOf(loop.Carried), op.Body().Last()
	switch {
	case err != nil:
		return err
	case len(loop.Lower.Map.Results) == 0 || len(loop.Upper.Map.Results) == 0 || loop.Step < 1:
		return errors.New("needs two bounds and a positive step")
	case !slices.Equal(carried, ir.TypesOf(op.Results)) || !slices.Equal(append([]ir.Type{ir.Index}, carried...), ir.TypesOf(op.Body().Args)):
		return errors.New("must have its index and the values it carries as its body's arguments, and those values as its results")
	case last == nil || last.Def != Yield || !slices.Equal(carried, ir.TypesOf(last.Operands)):
		return errors.New("must end with an affine.yield of the values it carries")
	}
	return nil
}
