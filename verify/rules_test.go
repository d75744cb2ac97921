package verify_test

import (
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// examples has one for each rule that a traced program can break.
var examples = map[diag.Rule]example{
	diag.BadDeclaration: badDeclaration, diag.BadOperand: badOperand, diag.OffGrid: offGrid, diag.Undeclared: undeclared,
	diag.ForeignValue: foreignValue, diag.OutOfScope: outOfScope, diag.EarlyExit: earlyExit, diag.OuterAssignment: outerAssignment,
	diag.WrongThread: wrongThread, diag.Unsupported: unsupported,
	diag.BadCount: badCount, diag.CBShared: cbShared, diag.CBUnreserved: cbUnreserved, diag.CBUnwaited: cbUnwaited,
	diag.CBWrap: cbWrap, diag.CBLeftover: cbLeftover,
	diag.Deadlock: deadlock, diag.SemaphoreSkip: semaphoreSkip, diag.SemaphoreRace: semaphoreRace, diag.AmbiguousWait: ambiguousWait,
	diag.Race: race, diag.MissingBarrier: missingBarrier, diag.InFlightAtExit: inFlightAtExit, diag.SharedNoC: sharedNoC,
	diag.LinkedMulticast: linkedMulticast, diag.DMATag: dmaTag,
	diag.OutOfBounds: outOfBounds, diag.BadAddress: badAddress, diag.Misaligned: misaligned, diag.OverlappingCopy: overlappingCopy,
	diag.UnwrittenRead: unwrittenRead, diag.UnwrittenOutput: unwrittenOutput, diag.DivisionByZero: divisionByZero,
	diag.DSTOrder: dstOrder, diag.DSTCapacity: dstCapacity, diag.DSTUnwritten: dstUnwritten, diag.DSTAccumulate: dstAccumulate,
	diag.FormatMismatch: formatMismatch,
	diag.L1Budget:       l1Budget, diag.ArgBudget: argBudget, diag.CodeSize: codeSize, diag.StepBudget: stepBudget,
	diag.UnprovedBounds: unprovedBounds, diag.UnprovedSynchronization: unprovedSynchronization,
}

// otherExamples are for the rest.
var otherExamples = map[diag.Rule]func(mended bool) error{
	diag.Syntax: syntax, diag.MalformedOp: malformedOp, diag.BadMulticast: badMulticast, diag.MissingInit: missingInit, diag.BadArray: badArray,
	diag.PaddingLeak: paddingLeak, diag.BadShape: badShape,
}

// checkExample requires that a fault be found at its line, with some words in its text, and that its twin be sound.
func checkExample(t *testing.T, chip dsl.Chip, describe example, rule diag.Rule, words ...string) {
	t.Helper()
	found := findings(build(chip, describe, false))
	requireFault(t, rule, found)
	for _, word := range words {
		require.Contains(t, found[0].Error(), word)
	}
	program, err := build(chip, describe, true)
	requireSound(t, program, err)
}

func TestEachRuleHasAFailingAndAMendedExample(t *testing.T) {
	require.ElementsMatch(t, diag.Rules(), append(lo.Keys(examples), lo.Keys(otherExamples)...))
	for rule, describe := range examples {
		t.Run(string(rule), func(t *testing.T) {
			testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) { checkExample(t, chip, describe, rule) })
		})
	}
	for rule, run := range otherExamples {
		t.Run(string(rule), func(t *testing.T) {
			err := run(false)
			require.Error(t, err)
			require.Equal(t, rule, findings(nil, err)[0].Rule, err.Error())
			require.NoError(t, run(true))
		})
	}
}
