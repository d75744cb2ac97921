package diag

// Rules about what a program does when it runs.
const (
	Deadlock       Rule = "deadlock"
	OutOfBounds    Rule = "out-of-bounds"
	BadAddress     Rule = "bad-address"
	BadMulticast   Rule = "bad-multicast"
	BadCount       Rule = "bad-count"
	DivisionByZero Rule = "division-by-zero"
	DSTCapacity    Rule = "dst-capacity"
	StepBudget     Rule = "step-budget"
)
