package verify_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
)

func TestWorkFarPastTheBudgetIsRefusedWithoutARun(t *testing.T) {
	_, err := api.MatMul(dsl.Wormhole, 40_000).Build()
	require.ErrorContains(t, err, "makes at least 1.95e+09 loop passes")

	g := dsl.NewGraph("huge", dsl.Wormhole)
	g.Output("c", g.Input("a", dsl.BF16, 2048, 2048).MatMul(g.Input("b", dsl.BF16, 2048, 2048)))
	_, err = g.Build(device.LoopBudget(1000))
	require.ErrorContains(t, err, "makes at least")

	_, err = api.MatMul(dsl.Wormhole, 320).Build(device.LoopBudget(5000))
	require.NoError(t, err)
}
