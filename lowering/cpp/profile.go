package cpp

import (
	"fmt"

	"github.com/tilewright/tilewright/ir"
)

// Profile is a range of TT-Metalium's releases that share one API.
type Profile string

// The profiles.
const (
	Release059 Profile = "0.59"    // June 2025
	Current    Profile = "current" // from mid-2026
)

// target is how a profile differs from the rows, which are written for 0.59.
type target struct {
	description    string
	mover, compute frame
}

// frame is what stands round a kernel's code.
type frame struct{ header, open, end string }

func (p Profile) target() (*target, bool) {
	if p == Release059 {
		return &target{
			description: "TT-Metalium 0.59",
			mover:       frame{"dataflow_api.h", "void kernel_main() {\n", "}\n"},
			compute:     frame{"compute_kernel_api/common.h", "namespace NAMESPACE {\nvoid MAIN {\n", "}\n}  // namespace NAMESPACE\n"},
		}, true
	}
	return nil, false
}

// call is an op's C++ and the header that it needs.
func (t *target) call(op *ir.Op) (template ir.Template, header string, err error) {
	if template = op.Def.Cpp; op.Def.CppFor != nil {
		template = op.Def.CppFor(op)
	}
	if template == "" {
		return "", "", fmt.Errorf("has no C++ for %s", t.description)
	}
	return template, op.Def.Header, nil
}
