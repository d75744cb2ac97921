package verify_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

const rowWords, rowBytes = 16, 64

// steered builds a program with a table of four rows and an output of two. Core x has loaded words[x] when body starts.
func steered(t *testing.T, chip dsl.Chip, body func(kernel *dsl.Kernel, noc *dsl.NoC, word dsl.Int, row dsl.Addr, table, out dsl.Buffer)) *device.Program {
	t.Helper()
	p := dsl.NewProgram("steered", chip)
	words, table := p.Input("words", dsl.Int32, 2, 1).RowMajor(), p.Input("table", dsl.Int32, 4, rowWords).RowMajor()
	out := p.Output("out", dsl.Int32, 2, rowWords).RowMajor()
	both := p.On(dsl.Grid(2, 1))
	word := both.Scratch(4)
	both.RowCB(0, dsl.Int32, 2, rowBytes)
	both.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadPage(words, kernel.CoreX(), kernel.Addr(word)).ReadBarrier()
		body(kernel, noc, kernel.Addr(word).Load32(), kernel.CB(0).ReserveBack(1).WritePtr(), table, out)
	})
	program, err := p.Build()
	require.NoError(t, err)
	return program
}

func withWords(words ...int) device.Arrays {
	return device.Arrays{"words": device.NewArray(words, 2, 1), "table": device.NewArray(lo.Range(4*rowWords), 4, rowWords)}
}

func rows(first, second int64) []int64 {
	return slices.Concat(lo.RangeFrom(first*rowWords, rowWords), lo.RangeFrom(second*rowWords, rowWords))
}

func unprovedRules(program *device.Program) []diag.Rule {
	return lo.Uniq(lo.Map(program.Unproved(), func(d *diag.Diagnostic, _ int) diag.Rule { return d.Rule }))
}

func output(t *testing.T, program *device.Program, words ...int) []int64 {
	t.Helper()
	return requireOneAnswer(t, program, withWords(words...), 3)["out"].Int64s()
}

func requireCaught(t *testing.T, program *device.Program, rule diag.Rule, words ...int) {
	t.Helper()
	_, err := sim.Run(t.Context(), program, withWords(words...))
	require.Error(t, err)
	requireFault(t, rule, findings(nil, err))
}

// gather takes a page number, a bank and an L1 address from data.
func gather(kernel *dsl.Kernel, noc *dsl.NoC, word dsl.Int, row dsl.Addr, table, out dsl.Buffer) {
	noc.ReadPage(table, word, row).ReadBarrier() // here
	noc.Read(noc.PageAddr(table, word).Add(32), row.Add(32), 32).ReadBarrier()
	element := row.Add(word.Mul(4))
	element.Store32(element.Load32())
	noc.WritePage(out, kernel.CoreX(), row).WriteBarrier()
}

func TestAddressesFromData(t *testing.T) {
	program := steered(t, dsl.Wormhole, gather)
	require.Equal(t, []diag.Rule{diag.UnprovedBounds}, unprovedRules(program))
	requireFault(t, diag.UnprovedBounds, program.Unproved())
	require.Contains(t, program.Unproved()[0].Error(), "the data is loaded here")
	require.NoError(t, program.Proof().Refusal())
	require.Equal(t, rows(3, 1), output(t, program, 3, 1))
	requireCaught(t, program, diag.OutOfBounds, 0, 4)
	requireCaught(t, program, diag.OutOfBounds, -1, 0)

	var saved strings.Builder
	require.NoError(t, program.Save(&saved))
	loaded, err := device.Load("saved.mlir", strings.NewReader(saved.String()))
	require.NoError(t, err)
	require.Equal(t, 5, strings.Count(loaded.MLIR(), "tw::guard"), "guarded once, not again")
}

func TestGuardsOnTheDevice(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		program := steered(t, chip, gather)
		testenv.OnBackEnds(t, program, withWords(2, 3), true, func(t *testing.T, outputs device.Arrays) {
			require.Equal(t, rows(2, 3), outputs["out"].Int64s())
		})
		testenv.NeedTTSim(t, chip)
		_, err := metalium.Run(t.Context(), program, withWords(0, 1<<29+40))
		require.ErrorContains(t, err, "out of bounds on core (x=1,y=0)")
	})
}

func TestIndexMustStayInHeldPages(t *testing.T) {
	program := steered(t, dsl.Wormhole, func(kernel *dsl.Kernel, noc *dsl.NoC, word dsl.Int, row dsl.Addr, table, out dsl.Buffer) {
		noc.ReadPage(table, 0, row).ReadBarrier()
		row.Store32(row.Add(word).Load32()) // here
		noc.WritePage(out, kernel.CoreX(), row).WriteBarrier()
	})
	require.Equal(t, rows(0, 0), output(t, program, 0, 0))
	requireCaught(t, program, diag.CBUnreserved, 0, rowBytes)
	requireCaught(t, program, diag.Misaligned, 2, 0)
}

func TestScatterMayRace(t *testing.T) {
	program := steered(t, dsl.Wormhole, func(kernel *dsl.Kernel, noc *dsl.NoC, word dsl.Int, row dsl.Addr, table, out dsl.Buffer) {
		noc.ReadPage(table, kernel.CoreX(), row).ReadBarrier().WritePage(out, word, row).WriteBarrier() // here
	})
	require.Contains(t, unprovedRules(program), diag.UnprovedSynchronization)
	require.Equal(t, rows(1, 0), output(t, program, 1, 0))
	requireCaught(t, program, diag.Race, 1, 1)

	_, err := metalium.Run(t.Context(), program, withWords(1, 0))
	requireFault(t, diag.UnprovedSynchronization, findings(nil, err))
	if os.Getenv("TTSIM_WORMHOLE") != "" {
		result, err := metalium.Run(t.Context(), program, withWords(1, 0), device.AllowUnproved())
		require.NoError(t, err)
		require.Equal(t, rows(1, 0), result.Outputs["out"].Int64s())
	}
}

func TestBranchThatSynchronizes(t *testing.T) {
	program := steered(t, dsl.Wormhole, func(kernel *dsl.Kernel, noc *dsl.NoC, word dsl.Int, row dsl.Addr, table, out dsl.Buffer) {
		noc.ReadPage(table, 1, row)
		kernel.If(word.Ne(1), func() { noc.ReadBarrier() })
		kernel.If(word.Eq(2), func() { kernel.CB(0).WaitFront(1) })          // here
		noc.WritePage(out, kernel.CoreX(), row).ReadBarrier().WriteBarrier() // here
	})
	require.Equal(t, []diag.Rule{diag.UnprovedSynchronization, diag.UnprovedBounds}, unprovedRules(program))
	require.Equal(t, rows(1, 1), output(t, program, 0, 0))
	requireCaught(t, program, diag.MissingBarrier, 0, 1)
	requireCaught(t, program, diag.Deadlock, 2, 0)
}

func TestLoopOfLoadsAndStoresLeavesSynchronizationProved(t *testing.T) {
	program := steered(t, dsl.Wormhole, func(kernel *dsl.Kernel, noc *dsl.NoC, word dsl.Int, row dsl.Addr, table, out dsl.Buffer) {
		noc.ReadPage(table, 0, row).ReadBarrier()
		for i := range kernel.Range(word) {
			kernel.If(i.Ge(0), func() { row.Add(i.Mul(4)).Store32(i.Add(kernel.Int(256).Div(word))) }) // here
		}
		noc.WritePage(out, kernel.CoreX(), row).WriteBarrier()
	})
	require.Equal(t, []diag.Rule{diag.UnprovedBounds}, unprovedRules(program))
	require.Len(t, program.Unproved(), 2)
	require.Equal(t, rows(0, 1), output(t, program, 0, rowWords))
	requireCaught(t, program, diag.CBUnreserved, 0, rowWords+1)
}

func TestStoreInABranchOnDataIsGuarded(t *testing.T) {
	program := steered(t, dsl.Wormhole, func(kernel *dsl.Kernel, noc *dsl.NoC, word dsl.Int, row dsl.Addr, table, out dsl.Buffer) {
		noc.ReadPage(table, 0, row).ReadBarrier()
		kernel.If(word.Ne(0), func() { row.Add(1 << 20).Store32(0) }) // here
		noc.WritePage(out, kernel.CoreX(), row).WriteBarrier()
	})
	require.Equal(t, 1, strings.Count(program.MLIR(), "tw::guard"))
	require.Equal(t, rows(0, 0), output(t, program, 0, 0))
	requireCaught(t, program, diag.OutOfBounds, 0, 1)
}

func TestSkippedProofIsMadeUpForByTheRun(t *testing.T) {
	program, err := build(dsl.Wormhole, race, false, device.SkipProof())
	require.NoError(t, err)
	require.Error(t, program.Proof().Refusal())
	inputs := inputsFor(program)
	_, err = sim.Run(t.Context(), program, inputs)
	requireFault(t, diag.Race, findings(nil, err))

	require.True(t, slices.ContainsFunc(lo.Range(30), func(seed int) bool {
		result, err := sim.Run(t.Context(), program, inputs, device.Unchecked(), device.HostileSchedule(uint64(seed)))
		require.NoError(t, err)
		return !slices.Equal(inputs["in"].Float32s(), result.Outputs["out"].Float32s())
	}), "some schedule lets the signal overtake the data")
}
