package main

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/verify"
)

type verifyCmd struct {
	programFile
	Strict bool `help:"Fail on warnings too, and on whatever stays unproved."`
}

func (c *verifyCmd) Run(s *session) error {
	if s.json {
		s.diagnostics = s.stdout // they are this command's output
	}
	module, err := c.module(s)
	if err != nil {
		return err
	}
	doubts, verdict, err := c.check(s, module)
	switch {
	case err != nil:
		return err
	case c.Strict && doubts > 0:
		return diag.List{diag.New(diag.Unsupported, module.Pos, "--strict allows no warning and nothing unproved, and there are %d", doubts)}
	case !s.json:
		_, err = fmt.Fprintln(s.stdout, verdict)
	}
	return err
}

// check reports the warnings and what stays unproved, and counts them.
func (c *verifyCmd) check(s *session, module *ir.Op) (doubts int, verdict string, err error) {
	if !isWhole(module) {
		faults := verify.Kernels(module)
		if faults.Err() == nil {
			s.reportAll(faults)
		}
		kernels := lo.CountBy(slices.Collect(module.Walk()), func(op *ir.Op) bool { return op.Attr(ttkernel.ThreadAttr) != nil })
		if kernels == 0 && faults.Err() == nil {
			return 0, "", noKernel(module)
		}
		return len(faults), fmt.Sprintf("Bare kernels checked one by one: %d. Only a whole program can be proved free of hangs and races.", kernels), faults.Err()
	}
	program, err := c.build(s, module)
	if err != nil {
		return 0, "", err
	}
	s.reportAll(program.Unproved())
	verdict = "proved: it neither hangs nor races."
	if n := len(program.Unproved()); n > 0 {
		verdict = fmt.Sprintf("no fault found, but parts that depend on data stay unproved: %d.", n)
	}
	return len(program.Warnings()) + len(program.Unproved()), fmt.Sprintf("%q on %v: %s", program.Name(), program.Chip(), verdict), nil
}
