package dialects_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/rowtest"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/verify"
)

func kernelRows() []*ir.OpDef { return slices.Concat(arith.Dialect.Ops, ttkernel.Dialect.Ops) }

// everyRow is a module with some samples of each row, each in a kernel of its own.
func everyRow(t *testing.T) *ir.Op {
	module, random := ir.NewModule(diag.Pos{}), rand.New(rand.NewPCG(1, 2))
	for i, def := range kernelRows() {
		for n := range 3 {
			module.Body().Ops = append(module.Body().Ops, rowtest.Kernel(fmt.Sprint("k", i, "_", n), rowtest.Sample(t, def, random)))
		}
	}
	require.Empty(t, verify.Ops(module))
	return module
}

func TestEveryRowReadsAsItPrints(t *testing.T) {
	module := everyRow(t)
	want := ir.Print(module, ir.PrintOptions{Generic: true})
	for _, text := range []string{want, module.String()} {
		parsed, err := dialects.Parse(ir.Source{Name: "rows.mlir", Text: text})
		require.NoError(t, err)
		require.Equal(t, want, ir.Print(parsed, ir.PrintOptions{Generic: true}))
	}
}

func TestEveryRowIsTTMLIRs(t *testing.T) {
	module := everyRow(t)
	require.Equal(t, testenv.TTMLIROpt(t, module.String()), testenv.TTMLIROpt(t, ir.Print(module, ir.PrintOptions{Generic: true})))
}

// MLIR_OPT names upstream's mlir-opt, which knows arith, scf and func but not tt-mlir's dialects.
func TestUpstreamReadsOurGenericForm(t *testing.T) {
	opt := testenv.Need(t, "MLIR_OPT")
	modules := []*ir.Op{
		everyRow(t), lo.Must(api.MatMul(dsl.Blackhole, 64).Build()).Module(), lo.Must(api.Reverse(dsl.Wormhole, 3).Module()),
		lo.Must(api.Classifier(dsl.Wormhole, 1)).Module(), lo.Must(dialects.Parse(ir.Source{Text: string(lo.Must(os.ReadFile("../ir/testdata/forms.mlir")))})),
	}
	through := func(text string, flags ...string) string {
		var errors strings.Builder
		child := exec.CommandContext(t.Context(), opt, append(flags, "--allow-unregistered-dialect")...)
		child.Stdin, child.Stderr = strings.NewReader(text), &errors
		output, err := child.Output()
		require.NoError(t, err, errors.String())
		return string(output)
	}
	for _, module := range modules {
		theirs := through(ir.Print(module, ir.PrintOptions{Generic: true, Locations: true}))
		back, err := dialects.Parse(ir.Source{Name: "theirs.mlir", Text: theirs})
		require.NoError(t, err)
		require.Equal(t, theirs, through(ir.Print(back, ir.PrintOptions{Generic: true})))
	}
}

func TestEveryOpIsCheckedAgainstItsRow(t *testing.T) {
	const alien = ir.Named("!alien.type")
	for _, def := range kernelRows() {
		refused := func(what string, rule diag.Rule, damage func(op, function *ir.Op)) {
			op := rowtest.Sample(t, def, rand.New(rand.NewPCG(3, 4)))
			function := rowtest.Kernel("k", op)
			damage(op, function)
			require.True(t, verify.Ops(function).Has(rule), "%v with %s", def, what)
		}
		for i, operand := range def.Operands {
			if operand.Arity == ir.One {
				refused("no "+operand.Name, diag.MalformedOp, func(op, _ *ir.Op) { op.Operands[i] = nil })
			}
			if operand.Arity != ir.Variadic && !operand.Types.Contains(alien) {
				refused("a wrong "+operand.Name, diag.MalformedOp, func(op, _ *ir.Op) { op.Operands[i] = &ir.Value{Type: alien} })
			}
		}
		for _, attr := range def.Attrs {
			refused("a wrong "+attr.Name, diag.MalformedOp, func(op, _ *ir.Op) { op.Attrs.Set(attr.Name, ir.Symbol("alien")) })
			if !attr.Optional && attr.Default == nil {
				refused("no "+attr.Name, diag.MalformedOp, func(op, _ *ir.Op) { op.Attrs.Set(attr.Name, nil) })
			}
		}
		refused("another result", diag.MalformedOp, func(op, _ *ir.Op) { op.AddResult(ir.I32) })
		refused("another region", diag.MalformedOp, func(op, _ *ir.Op) { op.Regions = append(op.Regions, &ir.Block{}) })
		for thread, name := range map[chip.Thread]string{chip.Movers: "noc", chip.Compute: "compute"} {
			if def.Threads != 0 && def.Threads&thread == 0 {
				refused("the thread "+name, diag.WrongThread, func(_, function *ir.Op) { function.Attrs.Set(ttkernel.ThreadAttr, ttkernel.ThreadTypes.Case(name)) })
			}
		}
	}
}
