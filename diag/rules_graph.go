package diag

// BadShape is the rule that the tensors of a graph's op have shapes and formats that suit it.
const BadShape Rule = "bad-shape"
