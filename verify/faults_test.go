package verify_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
)

// Most of these are mistakes that have been reported in public. docs/rules.md lists them.
func TestKnownMistakes(t *testing.T) {
	for _, test := range []struct {
		name     string
		describe example
		rule     diag.Rule
		words    []string
	}{
		{"unequal totals", unequalTotals, diag.Deadlock, []string{"core (0,0)", "5 pages of CB 0", "pushed is 4", "pop 6", "the reader pushes them here"}},
		{"never drained", undrained(5), diag.Deadlock, []string{"room for 5 pages of CB 3", "holds 4", "no kernel on this core pops it"}},
		{"never drained, but fits", undrained(4), diag.CBLeftover, []string{"warning"}},
		{"state carried in a CB", carriesState, diag.Deadlock, []string{"CB 24 [#] 1 of 1 full", "+->"}},
		{"pop left out once", popLeftOut, diag.CBLeftover, []string{"holds already"}},
		{"cycle", deadlock, diag.Deadlock, []string{"3 threads", "+->", "CB 0 [.] 0 of 1 full"}},
		{"stage left out", stageLeftOut, diag.CBUnwaited, []string{"CB 24"}},
		{"popped twice", poppedTwice, diag.CBUnwaited, []string{"last popped here"}},
		{"stale pointer", stalePointer, diag.CBUnwaited, []string{"page 0 of CB 0", "from page 1 on"}},
		{"page too small", pageTooSmall, diag.CBUnreserved, []string{"bytes 0-63", "1 page of 16 bytes"}},
		{"accumulates in place", accumulatesInPlace, diag.CBUnreserved, []string{"accumulate in DST"}},
		{"unpack overtakes pack", readsWhatItPacks, diag.Race, []string{"unpack", "pack"}},
		{"popped before it leaves", poppedBeforeItLeaves, diag.MissingBarrier, []string{"Flush or WriteBarrier"}},
		{"signal overtakes data", race, diag.Race, []string{"WriteBarrier", "before the signal"}},
		{"flag changes in flight", flags(false), diag.MissingBarrier, []string{"semaphore 0"}},
		{"flag is missed", flags(true), diag.SemaphoreSkip, []string{"past 5"}},
		{"posted and forgotten", postedAndForgotten, diag.InFlightAtExit, []string{"posted"}},
		{"two cores, one page", twoCoresOnePage, diag.Race, []string{`page 0 of buffer "out"`}},
		{"input overwritten", inputOverwritten, diag.Race, []string{`buffer "in"`}},
		{"an increment to spare", spareIncrement, diag.AmbiguousWait, nil},
		{"late second sender", lateSecondSender, diag.AmbiguousWait, nil},
		{"other NoC's barrier", otherNoCsBarrier, diag.MissingBarrier, []string{"NoC 1"}},
		{"other transaction's barrier", otherTransactionsBarrier, diag.MissingBarrier, []string{"transaction id 1"}},
		{"commit in an empty loop", commitInEmptyLoop, diag.DSTOrder, []string{"core (0,0)"}},
		{"five slots in f32", dstCapacity, diag.DSTCapacity, []string{"32-bit", "has 4"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) { checkExample(t, chip, test.describe, test.rule, test.words...) })
		})
	}
}

func TestMistakesOnBlackholeAlone(t *testing.T) {
	checkExample(t, dsl.Blackhole, faceRow, diag.Misaligned, "modulo 64", "leaves 32", "leaves 0")
	checkExample(t, dsl.Blackhole, dataThenFlag, diag.Race, "a Flush will do")
	for _, describe := range []example{faceRow, dataThenFlag} {
		program, err := build(dsl.Wormhole, describe, false)
		requireSound(t, program, err)
	}
}

func TestStrictOrdering(t *testing.T) {
	requireFault(t, diag.Race, findings(build(dsl.Wormhole, dataThenFlag, true, device.StrictOrdering())))
}

func TestOneFaultOnEveryCoreIsOneMessage(t *testing.T) {
	found := findings(build(dsl.Wormhole, func(p *dsl.Program, _ bool) {
		all := p.On(dsl.Wormhole.Grid())
		all.CB(0, dsl.BF16, 2)
		all.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) { kernel.CB(0).PushBack(1) }) // here
		all.Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) { kernel.CB(0).Consume(1) })
	}, false))
	require.Len(t, found, 1)
	requireFault(t, diag.CBUnreserved, found)
	require.Len(t, found[0].Cores, 64)
	require.Contains(t, found.Error(), "in the reader thread of cores (0,0)-(7,7)")
	require.Contains(t, found.Error(), "| all.Reader(func(")
}

// The DSL derives these, so they can go wrong only in hand-written IR.
func TestMistakesInSavedText(t *testing.T) {
	mixed := dsl.NewProgram("mixed", dsl.Wormhole)
	core := pipeline(mixed, 1)
	core.CB(1, dsl.Bfp8, 1)
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, narrow := kernel.CB(0).Consume(1), kernel.CB(1).ReserveBack(1)
		dst.Acquire().CopyTile(x, 0, 0).Commit().Wait().Pack(0, narrow).Release()
		dst.Acquire().CopyTile(narrow.PushBack(1).Consume(1), 0, 0).Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
	})
	add, broadcast := api.Add(dsl.Wormhole, 64, 64), api.Broadcast(dsl.Blackhole, 8)
	for _, test := range []struct {
		name                 string
		program              *dsl.Program
		pattern, replacement string
		rule                 diag.Rule
	}{
		{"corners in the other order", broadcast, `start_xy(\[.*?\]), end_xy(\[.*?\])`, `start_xy$2, end_xy$1`, diag.BadMulticast},
		{"a rectangle of the sender alone", broadcast, `start_xy\[(\S+), (\S+?)\], end_xy\[.*?\]`, `start_xy[$1, $2], end_xy[$1, $2]`, diag.BadMulticast},
		{"an argument that is not set", add, `(%\S+) = arith.constant 1 : i32`, `$1 = arith.constant 9 : i32`, diag.Undeclared},
		{"no start-up", add, `.*compute_kernel_hw_startup.*`, ``, diag.MissingInit},
		{"formats not changed", mixed, `.*pack_reconfig_data_format.*`, ``, diag.FormatMismatch},
	} {
		t.Run(test.name, func(t *testing.T) {
			require.NoError(t, edited(test.program, true, test.pattern, test.replacement))
			err := edited(test.program, false, test.pattern, test.replacement)
			require.Error(t, err)
			require.True(t, findings(nil, err).Has(test.rule), err)
		})
	}
}
