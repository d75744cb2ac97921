package gen

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/sfpu"
)

// formula is a computation on one tile of each of a kernel's operands.
type formula struct {
	tiles []tile // what it gives for each
	// calls computes it into the first of some slots, and may use the others. expression is it as a tile expression.
	// Each is set only if the formula was drawn for that style.
	calls      func(at operandsAt, slots []int)
	expression func(at operandsAt) dsl.Tile
}

// operandsAt is where a kernel finds the operands.
type operandsAt struct {
	*dsl.DST
	cbs   []dsl.CB
	tile  dsl.Int
	block bool                  // an expression takes the tiles from tile on
	made  map[*formula]dsl.Tile // so that a formula that is used twice is one expression
}

func (f *formula) expressed(at operandsAt) dsl.Tile {
	if _, made := at.made[f]; !made {
		at.made[f] = f.expression(at)
	}
	return at.made[f]
}

// formulas draws formulas over some operands.
type formulas struct {
	*scene
	engine   engine
	operands [][]tile // unpacked
	nodes    int      // so far, other than leaves
	fluent   bool     // they are for tile expressions
	shared   *formula // may stand anywhere for a leaf
}

func (s *scene) formula(e engine, operands [][]tile, fluent bool) *formula {
	g := formulas{scene: s, engine: e, fluent: fluent}
	for _, tiles := range operands {
		g.operands = append(g.operands, e.unpackAll(tiles))
	}
	if slices.Contains(e.formats, dsl.F32) { // a CB that also feeds the matrix unit is not copied with all its bits
		s.Warnings = append(s.Warnings, diag.FormatMismatch)
	}
	if !fluent {
		return g.draw(e.slots(), true)
	}
	if g.flag("share") {
		g.shared = g.draw(e.slots()-1, false)
	}
	return g.draw(e.slots()-1, true)
}

// draw makes a formula that fits in so many slots. The first that is drawn has a slot that is still empty.
func (g *formulas) draw(slots int, first bool) *formula {
	if !g.another("node", g.nodes, 2, 8) {
		return g.drawLeaf(first)
	}
	g.nodes++
	if !g.engine.integers() && g.seldom("arithmetic", 3) {
		return g.drawArithmetic(slots, first)
	}
	if !g.engine.integers() && g.seldom("other", 8) {
		return g.drawOther(g.draw(slots, first))
	}
	f := pick(g.chooser, "function", functionsFor(g.engine.formats[0], slots, g.fluent)...)
	scalars := g.scalars(f)
	args := lo.Times(f.Inputs, func(i int) *formula { return g.draw(slots-i, first && i == 0) })
	if whole := g.call(f, scalars, args...); whole.mostlyKnown() {
		return whole
	}
	return g.call(f, scalars, lo.Map(args, func(arg *formula, i int) *formula { return g.tamed(arg, f.Ranges[i]) })...)
}

// mostlyKnown looks at the first tile's first row, which is never all padding.
func (f *formula) mostlyKnown() bool {
	return lo.CountBy(lo.Range(side), func(i int) bool { return f.tiles[0].at(i).known() }) > side*3/4
}

// tamed brings a formula to where every function is well behaved, or for integers into a range.
func (g *formulas) tamed(arg *formula, into sfpu.Range) *formula {
	switch {
	case !g.engine.integers():
		return g.call(function{sfpu.Named("Clamp")}, []float64{0.25, 0.875}, arg)
	case into.Min < 0:
		return arg
	}
	return g.call(function{sfpu.Named("FillInt")}, []float64{float64(g.between("fill", int(into.Min), int(into.Max)))})
}

// call applies a function of the SFPU.
func (g *formulas) call(f function, scalars []float64, args ...*formula) *formula {
	return &formula{
		tiles: lo.Times(len(g.operands[0]), func(t int) tile {
			in := lo.Map(args, func(arg *formula, _ int) tile { return arg.tiles[t] })
			if g.fluent && f.isArithmetic() {
				return g.engine.onEitherUnit(f.Name, in[0], in[1])
			}
			return g.engine.apply(f, in, scalars)
		}),
		calls: func(at operandsAt, slots []int) {
			for i, arg := range args {
				arg.calls(at, slots[i:])
			}
			f.call(at.DST, slots[:len(args)], slots[0], scalars)
		},
		expression: func(at operandsAt) dsl.Tile {
			return f.express(at.DST, lo.Map(args, func(arg *formula, _ int) dsl.Tile { return arg.expressed(at) }), scalars)
		},
	}
}

// drawOther applies one of the SFPU's ops that are not in its table: a reduction, or a cast to integers and back.
func (g *formulas) drawOther(x *formula) *formula {
	if g.engine.wide && g.flag("typecast") {
		return &formula{
			tiles: g.call(function{sfpu.Named("Trunc")}, nil, x).tiles,
			calls: func(at operandsAt, slots []int) {
				x.calls(at, slots)
				at.Typecast(slots[0], dsl.F32, dsl.Int32).Typecast(slots[0], dsl.Int32, dsl.F32)
			},
			expression: func(at operandsAt) dsl.Tile { return x.expressed(at).Typecast(dsl.Int32).Typecast(dsl.F32) },
		}
	}
	if g.fluent {
		return x
	}
	of, sums := pick(g.chooser, "grain", grains...), g.oneOf("reduce", "sum", "max") == "sum"
	return &formula{
		tiles: lo.Map(x.tiles, func(t tile, _ int) tile { return g.engine.reduceWithin(t, of, sums) }),
		calls: func(at operandsAt, slots []int) {
			x.calls(at, slots)
			lo.Ternary(sums, at.SumWithin, at.MaxWithin)(dsl.Grain(of), slots[0])
		},
	}
}

// drawArithmetic adds, subtracts or multiplies a formula and a leaf, which the matrix unit can do in the formula's slot.
func (g *formulas) drawArithmetic(slots int, first bool) *formula {
	name, swapped, x := g.oneOf("operation", "Add", "Sub", "Mul"), g.flag("swapped"), g.draw(slots, first)
	if g.fluent && slots > 1 {
		y := g.drawLeaf(false)
		return g.call(function{sfpu.Named(name)}, nil, lo.Ternary(swapped, y, x), lo.Ternary(swapped, x, y))
	}
	if g.fluent || g.engine.wide && g.engine.formats[0] == dsl.F16 { // ttsim cannot reuse a 32-bit slot as f16
		return x
	}
	operand := g.drawOperand()
	reuse := map[string]func(*dsl.DST, dsl.CB, dsl.Integer, dsl.Integer) *dsl.DST{
		"Add": (*dsl.DST).AddToSlot, "Sub": lo.Ternary(swapped, (*dsl.DST).SubSlotFrom, (*dsl.DST).SubFromSlot), "Mul": (*dsl.DST).MulSlotBy,
	}[name]
	return &formula{
		tiles: lo.ZipBy2(x.tiles, g.operands[operand], func(slot, other tile) tile {
			return g.engine.onEitherUnit(name, lo.Ternary(swapped, other, slot), lo.Ternary(swapped, slot, other))
		}),
		calls: func(at operandsAt, slots []int) {
			x.calls(at, slots)
			reuse(at.DST, at.cbs[operand], at.tile, slots[0])
		},
	}
}
