// Tilewright reads MLIR text and saved programs, and verifies, prints, exports or runs them.
//
// Run "tilewright --help" for its commands; docs/cli.md is the manual.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/tilewright/tilewright/diag"
)

// The exit codes.
const (
	exitOK          = 0
	exitFaults      = 1 // in the program or its arrays
	exitUsage       = 2
	exitFailed      = 3 // a file, or Metalium
	exitInterrupted = 130
)

const description = `Verifies, prints, exports and runs Tenstorrent programs that are in MLIR text.

FILE is a program that Go saved, a ttir graph, or ttkernel functions from tt-mlir; - is standard input.

Exit codes: 0 success; 1 faults in the program or its arrays; 2 a wrong command line; 3 any other failure.`

type commandLine struct {
	JSON bool `help:"Write each diagnostic as one line of JSON."`

	Opt    optCmd    `cmd:"" help:"Parse MLIR, check each op, run chosen passes, and print it."`
	Verify verifyCmd `cmd:"" help:"Prove a whole program, or check bare kernels one by one."`
	Emit   emitCmd   `cmd:"" help:"Print the kernels as C++, or export a project or a Python module."`
	Run    runCmd    `cmd:"" help:"Run a program on the simulator or on TT-Metalium."`
	Doctor doctorCmd `cmd:"" help:"Say what was found of TT-Metalium, and what to do about what was not."`
}

// extraCommands lets a command join from a file of its own, with kong.DynamicCommand.
var extraCommands []kong.Option

// session is what every command is given.
type session struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	diagnostics    io.Writer
	json           bool
}

// usageError is a wrong command line that only a command can see.
type usageError struct{ error }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once
	os.Exit(execute(ctx, os.Args[1:], &session{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, diagnostics: os.Stderr}))
}

func execute(ctx context.Context, args []string, s *session) int {
	var line commandLine
	parser := kong.Must(&line, append(extraCommands,
		kong.Name("tilewright"), kong.Description(description), kong.Writers(s.stdout, s.stderr),
		kong.Vars{"passes": passNames()}, kong.Bind(s), kong.BindTo(ctx, (*context.Context)(nil)))...)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if s.json = line.JSON; err != nil {
		err = usageError{err}
	} else {
		err = command.Run()
	}
	s.report(err)

	_, isUsage := errors.AsType[usageError](err)
	_, isFault := errors.AsType[*diag.Diagnostic](err)
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		return exitInterrupted
	case isUsage:
		return exitUsage
	case isFault:
		return exitFaults
	}
	return exitFailed
}
