package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/atomicfile"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering"
	"github.com/tilewright/tilewright/verify"
)

type optCmd struct {
	textFile
	Output         string   `short:"o" default:"-" placeholder:"FILE" help:"Write here and not to standard output."`
	Generic        bool     `help:"Print the generic form, which any MLIR tool reads."`
	Locations      bool     `help:"Print each op's location."`
	SplitInputFile bool     `help:"Treat the parts between lines of \"// -----\" as separate files."`
	Passes         []string `short:"p" placeholder:"PASS" enum:"all,${passes}" help:"Run these passes in order: ${enum}."`
	PrintAfterEach bool     `help:"Print the IR to standard error after each pass."`
}

func passNames() string {
	return strings.Join(lo.Uniq(lo.Map(lowering.Passes(), func(p lowering.Pass, _ int) string { return p.Name })), ",")
}

func (c *optCmd) Run(s *session) error {
	collectSeldom()
	source, err := c.source(s)
	if err != nil {
		return err
	}
	parts := []ir.Source{source}
	if c.SplitInputFile {
		parts = source.Split()
	}
	var faults diag.List
	texts := make([]string, len(parts))
	for i, part := range parts {
		module, err := dialects.Parse(part)
		if err == nil {
			err = c.runPasses(s, module)
		}
		if list, failed := errors.AsType[diag.List](err); failed {
			faults = append(faults, list...)
		} else {
			texts[i] = c.print(module)
		}
	}
	if len(faults) > 0 && c.Output != standardStream {
		return faults
	}
	return cmp.Or(s.write(c.Output, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(texts, ir.SplitMarker+"\n"))
		return err
	}), faults.Err())
}

func (c *optCmd) print(module *ir.Op) string {
	return ir.Print(module, ir.PrintOptions{Generic: c.Generic, Locations: c.Locations})
}

func (c *optCmd) runPasses(s *session, module *ir.Op) error {
	if len(c.Passes) == 0 {
		return nil
	}
	faults := verify.Ops(module) // passes rely on these checks
	if plan, err := launch.Read(module); err == nil && faults.Err() == nil {
		faults = verify.Declarations(plan)
	}
	for _, pass := range c.chosenPasses() {
		if faults.Err() != nil {
			break
		}
		if faults = append(faults, pass.Run(module)...); c.PrintAfterEach && faults.Err() == nil {
			fmt.Fprintf(s.stderr, "// After %s\n%s", pass.Name, c.print(module))
		}
	}
	if faults.Err() == nil {
		s.reportAll(faults)
	}
	return faults.Err()
}

func (c *optCmd) chosenPasses() []lowering.Pass {
	return lo.FlatMap(c.Passes, func(name string, _ int) []lowering.Pass {
		if pass, ok := lo.Find(lowering.Passes(), func(p lowering.Pass) bool { return p.Name == name }); ok {
			return []lowering.Pass{pass}
		}
		return lowering.Passes()
	})
}

// write fills a file, or standard output.
func (s *session) write(path string, fill func(io.Writer) error) error {
	if path == standardStream {
		return fill(s.stdout)
	}
	return atomicfile.Write(path, fill)
}
