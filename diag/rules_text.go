package diag

// Rules about MLIR text.
const (
	Syntax Rule = "syntax"
)
