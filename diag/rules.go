package diag

import "slices"

// Rule is the stable name of a kind of fault. docs/rules.md has an example of each.
type Rule string

// How a program is written down.
const (
	BadDeclaration  Rule = "bad-declaration"
	BadOperand      Rule = "bad-operand"
	BadShape        Rule = "bad-shape"
	BadArray        Rule = "bad-array"
	OffGrid         Rule = "off-grid"
	Undeclared      Rule = "undeclared"
	ForeignValue    Rule = "foreign-value"
	OutOfScope      Rule = "out-of-scope"
	EarlyExit       Rule = "early-exit"
	OuterAssignment Rule = "outer-assignment"
	Syntax          Rule = "syntax"
	MalformedOp     Rule = "malformed-op"
	WrongThread     Rule = "wrong-thread"
	Unsupported     Rule = "unsupported"
)

// Circular buffers.
const (
	BadCount     Rule = "bad-count"     // a count, a length or a step that cannot be
	CBShared     Rule = "cb-shared"     // two threads of a core on one end
	CBUnreserved Rule = "cb-unreserved" // a write or a push of pages that the thread has not reserved
	CBUnwaited   Rule = "cb-unwaited"   // a read or a pop of pages that the thread has not waited for
	CBWrap       Rule = "cb-wrap"       // a block that crosses the end of the ring
	CBLeftover   Rule = "cb-leftover"   // a warning: pages that nothing waits for, or that are never popped
)

// Hangs and races.
const (
	Deadlock        Rule = "deadlock"
	SemaphoreSkip   Rule = "semaphore-skip"  // a wait whose value can come and go unseen
	SemaphoreRace   Rule = "semaphore-race"  // a store that is not ordered with another update
	AmbiguousWait   Rule = "ambiguous-wait"  // a race, because another signal could have ended a wait
	Race            Rule = "race"            // two threads' accesses that nothing orders
	MissingBarrier  Rule = "missing-barrier" // memory is used or handed over while the thread's own transfer is in flight
	InFlightAtExit  Rule = "in-flight-at-exit"
	DMATag          Rule = "dma-tag" // a start and a wait that do not match
	SharedNoC       Rule = "shared-noc"
	LinkedMulticast Rule = "linked-multicast" // other traffic before a linked multicast is closed
)

// Addresses.
const (
	OutOfBounds     Rule = "out-of-bounds"
	BadAddress      Rule = "bad-address"
	BadMulticast    Rule = "bad-multicast"
	Misaligned      Rule = "misaligned"
	OverlappingCopy Rule = "overlapping-copy"
	UnwrittenRead   Rule = "unwritten-read"
	UnwrittenOutput Rule = "unwritten-output"
	DivisionByZero  Rule = "division-by-zero"
)

// The compute engine.
const (
	DSTOrder       Rule = "dst-order"
	DSTCapacity    Rule = "dst-capacity"
	DSTUnwritten   Rule = "dst-unwritten"
	DSTAccumulate  Rule = "dst-accumulate" // a warning: a product is added to what the slot held
	FormatMismatch Rule = "format-mismatch"
	MissingInit    Rule = "missing-init"
	PaddingLeak    Rule = "padding-leak" // found only by a run that is asked to look
)

// Budgets.
const (
	L1Budget   Rule = "l1-budget"
	ArgBudget  Rule = "arg-budget"
	CodeSize   Rule = "code-size"
	StepBudget Rule = "step-budget"
)

// What a build could not prove, because it depends on data.
const (
	UnprovedBounds          Rule = "unproved-bounds"
	UnprovedSynchronization Rule = "unproved-synchronization"
)

var rules = []Rule{
	BadDeclaration, BadOperand, BadShape, BadArray, OffGrid, Undeclared, ForeignValue, OutOfScope, EarlyExit, OuterAssignment,
	Syntax, MalformedOp, WrongThread, Unsupported,
	BadCount, CBShared, CBUnreserved, CBUnwaited, CBWrap, CBLeftover,
	Deadlock, SemaphoreSkip, SemaphoreRace, AmbiguousWait, Race, MissingBarrier, InFlightAtExit, DMATag, SharedNoC, LinkedMulticast,
	OutOfBounds, BadAddress, BadMulticast, Misaligned, OverlappingCopy, UnwrittenRead, UnwrittenOutput, DivisionByZero,
	DSTOrder, DSTCapacity, DSTUnwritten, DSTAccumulate, FormatMismatch, MissingInit, PaddingLeak,
	L1Budget, ArgBudget, CodeSize, StepBudget,
	UnprovedBounds, UnprovedSynchronization,
}

// Rules lists every rule.
func Rules() []Rule { return slices.Clone(rules) }
