package gen

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// grain names a dsl.Grain in recipes. The zero value is a whole tile.
type grain dsl.Grain

func (g grain) String() string {
	return map[dsl.Grain]string{0: "none", dsl.PerRow: "row", dsl.PerColumn: "column", dsl.PerTile: "tile"}[dsl.Grain(g)]
}

var grains = []grain{grain(dsl.PerRow), grain(dsl.PerColumn), grain(dsl.PerTile)}

// holder is the element that stands for element i in a tile of this grain.
func (g grain) holder(i int) int {
	switch dsl.Grain(g) {
	case dsl.PerRow:
		return i / side * side
	case dsl.PerColumn:
		return i % side
	case dsl.PerTile:
		return 0
	}
	return i
}

func transposed(i int) int { return i%side*side + i/side }

func rearranged(tiles []tile, source func(i int) int) []tile {
	return lo.Map(tiles, func(t tile, _ int) tile { return tileOf(func(i int) span { return t.at(source(i)) }) })
}

func (g *formulas) drawOperand() int { return g.between("operand", 0, len(g.operands)-1) }

// drawLeaf brings operands into a slot. Only into an empty one may it multiply, since a product is added to its slot.
func (g *formulas) drawLeaf(empty bool) *formula {
	kinds := []string{"copy", "broadcast", "Add", "Sub", "transpose", "Mul"}
	switch {
	case g.shared != nil && g.flag("shared"):
		return g.shared
	case g.engine.integers():
		kinds = kinds[:1]
	case g.fluent:
		kinds = kinds[:2]
	case !empty:
		kinds = kinds[:len(kinds)-1]
	}
	kind, a := g.oneOf("leaf", kinds...), g.drawOperand()
	operand := func(at operandsAt) dsl.Tile {
		return lo.Ternary(at.block, dsl.CB.Block, dsl.CB.Tile)(at.cbs[a], at.tile)
	}
	switch kind {
	case "copy":
		return &formula{g.operands[a], func(at operandsAt, slots []int) { at.CopyTile(at.cbs[a], at.tile, slots[0]) }, operand}
	case "transpose":
		return &formula{tiles: rearranged(g.operands[a], transposed), calls: func(at operandsAt, slots []int) { at.TransposeTile(at.cbs[a], at.tile, slots[0]) }}
	case "broadcast":
		of := pick(g.chooser, "grain", grains...)
		spread := map[dsl.Grain]func(dsl.Tile) dsl.Tile{
			dsl.PerRow: dsl.Tile.BroadcastCol, dsl.PerColumn: dsl.Tile.BroadcastRow, dsl.PerTile: dsl.Tile.BroadcastScalar,
		}[dsl.Grain(of)]
		return &formula{
			rearranged(g.operands[a], of.holder),
			func(at operandsAt, slots []int) { at.BroadcastTile(dsl.Grain(of), at.cbs[a], at.tile, slots[0]) },
			func(at operandsAt) dsl.Tile { return spread(operand(at)) },
		}
	}
	return g.drawPair(kind, a)
}

// drawPair combines two operands on the matrix unit.
func (g *formulas) drawPair(name string, a int) *formula {
	b, of := g.drawOperand(), grain(0)
	right := g.operands[b]
	if g.seldom("broadcast", 3) {
		of = pick(g.chooser, "grain", grains...)
		right = rearranged(right, of.holder)
	}
	return &formula{
		tiles: lo.ZipBy2(g.operands[a], right, func(x, y tile) tile { return g.engine.onMatrixUnit(name, x, y) }),
		calls: func(at operandsAt, slots []int) {
			if of == 0 {
				whole := map[string]func(a, b dsl.CB, tileA, tileB, slot dsl.Integer) *dsl.DST{"Add": at.AddTiles, "Sub": at.SubTiles, "Mul": at.MulTiles}
				whole[name](at.cbs[a], at.cbs[b], at.tile, at.tile, slots[0])
				return
			}
			spread := map[string]func(grain dsl.Grain, a, b dsl.CB, tileA, tileB, slot dsl.Integer) *dsl.DST{
				"Add": at.AddBroadcast, "Sub": at.SubBroadcast, "Mul": at.MulBroadcast,
			}
			spread[name](dsl.Grain(of), at.cbs[a], at.cbs[b], at.tile, at.tile, slots[0])
		},
	}
}
