package gen

import (
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/graphtest"
)

// tensorGraph is a random graph of tensor ops, which the compiler fuses into launches. It takes the place of the scene's program.
func tensorGraph(s *scene) {
	harvested := s.Chip.WithGrid(s.count("width", 2, 8), s.count("height", 1, 8))
	g := graphtest.Random(s.data.Uint64()+s.seed("graph"), harvested, s.count("ops", 1, 12))
	s.Program, s.Inputs = g.Graph, g.Inputs
	s.Warnings = []diag.Rule{diag.UnprovedBounds} // an embedding takes its addresses from data
	results, _ := g.Want()                        // if the graph has a fault, building it says so
	for name, tensor := range results {
		s.Want[name] = device.NewArray(lo.Map(tensor.Numbers, func(n graphtest.Number, _ int) float64 { return n.Value }), tensor.Shape...)
		s.Slack[name] = lo.Map(tensor.Numbers, func(n graphtest.Number, _ int) float32 { return slackOf(n) })
	}
}

// slackOf allows for the value's being compared as a float32.
func slackOf(n graphtest.Number) float32 {
	switch {
	case !(math.Abs(n.Value)+n.Bound <= math.MaxFloat32):
		return float32(math.Inf(1))
	case n.Bound == 0:
		return 0
	}
	return float32(n.Bound + (math.Abs(n.Value)+n.Bound)*0x1p-22)
}
