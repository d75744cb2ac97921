package diag

// Rules about how a program is written down, found while tracing it or checking its ops.
const (
	BadDeclaration  Rule = "bad-declaration"
	BadOperand      Rule = "bad-operand"
	BadArray        Rule = "bad-array"
	OffGrid         Rule = "off-grid"
	Undeclared      Rule = "undeclared"
	ForeignValue    Rule = "foreign-value"
	OutOfScope      Rule = "out-of-scope"
	EarlyExit       Rule = "early-exit"
	OuterAssignment Rule = "outer-assignment"
	MalformedOp     Rule = "malformed-op"
	WrongThread     Rule = "wrong-thread"
	Unsupported     Rule = "unsupported"
)
