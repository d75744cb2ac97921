package device

import (
	"io"

	"github.com/tilewright/tilewright/internal/run"
)

// PrintTo sends what kernels print to w instead of standard error. Each line starts with its core and its kernel,
// as in "(0,1) reader: ". The lines of one kernel on one core keep their order. A run that fails keeps those it has printed.
func PrintTo(w io.Writer) Option { return func(s *run.Settings) { s.Prints = w } }
