package builder

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/ir"
)

// Var is a variable. It never appears in IR: each loop or branch that assigns to it carries its value instead.
type Var struct {
	Value *ir.Value // at the point that the builder has reached
	name  string
}

// NewVar declares a variable, which lasts until the current block ends.
func (b *Builder) NewVar(name string, initial *ir.Value) *Var {
	v := &Var{Value: initial, name: name}
	b.vars = append(b.vars, v)
	return v
}

// Range loops from 0 up to n.
func (b *Builder) Range(n *ir.Value, body func(i *ir.Value)) { b.For(b.Const(0), n, b.Const(1), body) }

// For loops while the counter is below to.
func (b *Builder) For(from, to, step *ir.Value, body func(i *ir.Value)) {
	op, initial := b.Op(scf.For, []*ir.Value{from, to, step}), b.values()
	block := &ir.Block{}
	counter := block.AddArg(from.Type)
	pass := b.carryThrough(block, func() { body(counter) })

	changed := b.settle(op, initial, pass)
	op.Operands = append(op.Operands, pick(initial, changed)...)
	b.end(pass, scf.Yield, nil, changed)
}

// While loops as long as test gives true.
func (b *Builder) While(test func() *ir.Value, body func()) {
	op, initial := b.Op(scf.While, nil), b.values()
	var condition *ir.Value
	before := b.carryThrough(&ir.Block{}, func() { condition = test() })
	after := b.carryThrough(&ir.Block{}, body)

	changed := b.settle(op, initial, before, after)
	op.Operands = pick(initial, changed)
	b.end(before, scf.Condition, []*ir.Value{condition}, changed)
	b.end(after, scf.Yield, nil, changed)
}

// If branches. otherwise may be nil.
func (b *Builder) If(condition *ir.Value, then, otherwise func()) {
	op, initial := b.Op(scf.If, []*ir.Value{condition}), b.values()
	taken, skipped := b.trace(&ir.Block{}, initial, then), b.trace(&ir.Block{}, initial, otherwise)

	changed := b.settle(op, initial, taken, skipped)
	b.end(taken, scf.Yield, nil, changed)
	if len(skipped.block.Ops)+len(changed) > 0 {
		b.end(skipped, scf.Yield, nil, changed)
	}
}

// region is a traced block with the values of all variables at its two ends.
type region struct {
	block   *ir.Block
	in, out []*ir.Value
	carried bool // in are to be arguments of the block
	unused  ir.Replacements
}

func (b *Builder) values() []*ir.Value {
	return lo.Map(b.vars, func(v *Var, _ int) *ir.Value { return v.Value })
}

func (b *Builder) trace(block *ir.Block, in []*ir.Value, body func()) *region {
	pos := b.Pos
	for i, v := range in {
		b.vars[i].Value = v
	}
	b.open = append(b.open, block)
	if body != nil {
		body()
	}
	b.open, b.vars, b.Pos = b.open[:len(b.open)-1], b.vars[:len(in)], pos
	return &region{block: block, in: in, out: b.values(), unused: ir.Replacements{}}
}

// carryThrough traces a loop's region. Any variable may turn out to be assigned, so each starts as a new value.
func (b *Builder) carryThrough(block *ir.Block, body func()) *region {
	r := b.trace(block, lo.Map(b.vars, func(v *Var, _ int) *ir.Value { return &ir.Value{Type: v.Value.Type, Name: v.name} }), body)
	r.carried = true
	return r
}

// settle makes each variable that a region changed a result of the op, and returns their indices.
func (b *Builder) settle(op *ir.Op, initial []*ir.Value, regions ...*region) (changed []int) {
	for i, v := range b.vars {
		if slices.ContainsFunc(regions, func(r *region) bool { return r.in[i] != r.out[i] }) {
			changed = append(changed, i)
			v.Value = Named(v.name, op.AddResult(initial[i].Type))
			continue
		}
		v.Value = initial[i]
		for _, r := range regions {
			if r.carried {
				r.unused[r.in[i]] = initial[i]
			}
		}
	}
	for _, r := range regions {
		op.Regions = append(op.Regions, r.block)
	}
	return changed
}

// end gives a region its arguments and its terminator.
func (b *Builder) end(r *region, terminator *ir.OpDef, operands []*ir.Value, changed []int) {
	if r.carried {
		r.block.Args = append(r.block.Args, pick(r.in, changed)...)
	}
	r.block.Ops = append(r.block.Ops, ir.NewOp(terminator, b.Pos, append(operands, pick(r.out, changed)...)))
	if len(r.unused) > 0 {
		for op := range (&ir.Op{Regions: []*ir.Block{r.block}}).Walk() {
			r.unused.Apply(op)
		}
	}
}

func pick(values []*ir.Value, indices []int) []*ir.Value {
	return lo.Map(indices, func(i, _ int) *ir.Value { return values[i] })
}
