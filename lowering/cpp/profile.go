package cpp

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Profile is a range of TT-Metalium's releases that share one API.
type Profile string

// The profiles. Programs have run with Release059. Current has only been compiled, and compared with tt-mlir's output.
const (
	Release059 Profile = "0.59"    // June 2025
	Current    Profile = "current" // from June 2026
)

// target is how a profile differs from the rows and our headers, which are written for 0.59.
type target struct {
	description    string
	mover, compute frame
	// calls replace a row's C++. bareCalls come first in a kernel whose host is not ours.
	calls, bareCalls map[*ir.OpDef]change
	// headerFolder holds headers that stand in for ours of the same name. In the others, respellings are made.
	headerFolder string
	respellings  []respelling
}

// frame is what stands round a kernel's code.
type frame struct{ header, open, end string }

// change gives an op's C++ from what its row gives.
type change struct {
	template func(e *emitter, op *ir.Op, old ir.Template) (ir.Template, error)
	header   string // if not the row's
}

type respelling struct{ old, new string }

func (p Profile) target() (*target, bool) {
	switch p {
	case Release059:
		return release059(), true
	case Current:
		return current(), true
	}
	return nil, false
}

func release059() *target {
	return &target{
		description: "TT-Metalium 0.59",
		mover:       frame{"dataflow_api.h", "void kernel_main() {\n", "}\n"},
		compute:     frame{"compute_kernel_api/common.h", "namespace NAMESPACE {\nvoid MAIN {\n", "}\n}  // namespace NAMESPACE\n"},
		bareCalls: map[*ir.OpDef]change{
			ttkernel.TensorAccessorArgs: {template: func(*emitter, *ir.Op, ir.Template) (ir.Template, error) {
				return "", errors.New("describes a buffer in a way that TT-Metalium 0.59 lacks: emit for the current profile")
			}},
		},
	}
}

func (t *target) respell(text string) string {
	for _, r := range t.respellings {
		text = strings.ReplaceAll(text, r.old, r.new)
	}
	return text
}

// call is an op's C++ and the header that it needs.
func (e *emitter) call(op *ir.Op) (template ir.Template, header string, err error) {
	if template, header = op.Def.Cpp, op.Def.Header; op.Def.CppFor != nil {
		template = op.Def.CppFor(op)
	}
	c, changed := e.bareCalls[op.Def]
	if !changed || e.kernel != nil {
		c, changed = e.calls[op.Def]
	}
	if changed {
		template, err = c.template(e, op, template)
		header = cmp.Or(c.header, header)
	}
	if template == "" && err == nil {
		err = fmt.Errorf("has no C++ for %s", e.description)
	}
	return template, header, err
}
