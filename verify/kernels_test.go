package verify_test

import (
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/verify"
)

func TestKernelsFindsADroppedOp(t *testing.T) {
	for _, program := range []*ir.Op{lo.Must(api.MatMul(dsl.Wormhole, 64).Build()).Module(), lo.Must(api.Classifier(dsl.Wormhole, 1)).Module()} {
		require.Empty(t, verify.Kernels(program))
	}
	add, broadcast := lo.Must(api.Add(dsl.Wormhole, 64, 64).Build()).MLIR(), lo.Must(api.Broadcast(dsl.Wormhole, 2).Build()).MLIR()
	for _, c := range []struct {
		text, dropped string
		rule          diag.Rule
	}{
		{add, "tile_regs_acquire", diag.DSTOrder},
		{add, "tile_regs_wait", diag.DSTOrder},
		{add, "add_tiles_init", diag.MissingInit},
		{broadcast, "noc_async_read_barrier", diag.InFlightAtExit},
	} {
		module, err := dialects.Parse(ir.Source{Text: strings.ReplaceAll(c.text, "ttkernel."+c.dropped, "//")})
		require.NoError(t, err)
		require.True(t, verify.Kernels(module).Has(c.rule), c.dropped)
	}
}
