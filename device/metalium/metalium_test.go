package metalium_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/run"
	"github.com/tilewright/tilewright/internal/testenv"
)

// startingWith puts C++ at the start of a kernel, since no program that builds can fail in these ways.
func startingWith(code string) device.Option {
	return func(s *run.Settings) {
		s.Amend = func(files map[string][]byte) {
			const kernel, start = "kernels/reverse_reader.cpp", "void kernel_main() {"
			files[kernel] = bytes.Replace(files[kernel], []byte(start), []byte(start+code), 1)
		}
	}
}

// processesUnder lists the processes that were started for a run in this temporary folder.
func processesUnder(dir string) []string {
	return lo.Filter(lo.Must(filepath.Glob("/proc/[0-9]*/cwd")), func(link string, _ int) bool {
		target, _ := os.Readlink(link)
		return strings.HasPrefix(target, dir)
	})
}

func TestFailuresNameTheirCauseAndLeaveNothing(t *testing.T) {
	testenv.NeedTTSim(t, dsl.Wormhole)
	program := build(t, api.Reverse(dsl.Wormhole, 2))
	inputs := randomInputs(program)
	usual := lo.Must(metalium.Run(t.Context(), program, inputs)).Timings
	patience := 2*(usual.Open+usual.Compile+usual.Run) + 3*time.Second

	for name, c := range map[string]struct {
		code, step, cause string
		timeout           time.Duration
	}{
		"compile error": {code: "no_such_function();", step: "compiling", cause: "kernels/reverse_reader.cpp:"},
		"crash":         {code: "*(volatile uint32_t*)0x7ffffff0 = 1;", step: "running", cause: "ERROR"},
		"hang":          {code: `for (;;) asm volatile("nop");`, step: "running", cause: "it hung", timeout: patience},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			t.Setenv("TMPDIR", dir)
			_, err := metalium.Run(t.Context(), program, inputs, startingWith(c.code), device.Timeout(c.timeout))
			var failure *metalium.Error
			require.ErrorAs(t, err, &failure)
			if c.timeout > 0 && !strings.Contains(failure.Step, c.step) { // a busy machine had not got that far
				_, err = metalium.Run(t.Context(), program, inputs, startingWith(c.code), device.Timeout(5*c.timeout))
				require.ErrorAs(t, err, &failure)
			}
			require.Contains(t, failure.Step, c.step)
			require.ErrorContains(t, err, c.cause)
			require.Empty(t, processesUnder(dir))
			require.Empty(t, lo.Must(os.ReadDir(dir)))
		})
	}
}

func TestCancellingEndsTheCompilersToo(t *testing.T) {
	testenv.NeedTTSim(t, dsl.Wormhole)
	program, dir := build(t, api.Reverse(dsl.Wormhole, 2)), t.TempDir()
	t.Setenv("TMPDIR", dir)
	// The compiler blocks on reading this pipe, and opening the other end tells us that it has.
	pipe := filepath.Join(t.TempDir(), "pipe")
	runIn(t, dir, "mkfifo", pipe)
	ctx, cancel := context.WithCancel(t.Context())
	opened := make(chan *os.File, 1)
	go func() {
		opened <- lo.Must(os.OpenFile(pipe, os.O_WRONLY, 0))
		cancel()
	}()
	_, err := metalium.Run(ctx, program, randomInputs(program), startingWith(fmt.Sprintf("\n#include %q\n", pipe)))
	require.ErrorIs(t, err, context.Canceled)

	end := <-opened
	defer end.Close()
	require.Eventually(t, func() bool {
		_, err := end.WriteString("\n")
		return err != nil
	}, 10*time.Second, 10*time.Millisecond, "a compiler still reads the pipe")
}

// Programs that differ only in a constant, from goroutines of two processes, must each get their own kernels.
func TestConcurrentRuns(t *testing.T) {
	testenv.NeedTTSim(t, dsl.Wormhole)
	const variable = "TILEWRIGHT_TEST_SECOND_PROCESS"
	var group errgroup.Group
	sizes := []int{5, 6}
	if os.Getenv(variable) == "" {
		sizes = []int{3, 4}
		group.Go(func() error {
			second := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestConcurrentRuns$")
			second.Env = append(os.Environ(), variable+"=1")
			if output, err := second.CombinedOutput(); err != nil {
				return fmt.Errorf("%w: %s", err, output)
			}
			return nil
		})
	}
	want, got := make([]*device.Result, len(sizes)), make([]*device.Result, len(sizes))
	for i, tiles := range sizes {
		program := build(t, api.Reverse(dsl.Wormhole, tiles))
		want[i] = lo.Must(sim.Run(t.Context(), program, randomInputs(program)))
		group.Go(func() (err error) {
			got[i], err = metalium.Run(t.Context(), program, randomInputs(program))
			return err
		})
	}
	require.NoError(t, group.Wait())
	for i := range sizes {
		testenv.SameBits(t, "out", want[i].Outputs["out"], got[i].Outputs["out"])
	}
}

func TestUnprovedProgramIsRefused(t *testing.T) {
	program := lo.Must(api.Reverse(dsl.Wormhole, 2).Build(device.SkipProof()))
	_, err := metalium.Run(t.Context(), program, randomInputs(program))
	require.ErrorContains(t, err, "AllowUnproved")
}

func TestMissingInstallationSaysWhatToDo(t *testing.T) {
	if _, err := os.Stat("/proc"); err != nil {
		t.Skip("Metalium runs only on Linux")
	}
	program := build(t, api.Reverse(dsl.Wormhole, 2))
	t.Setenv("TT_METAL_RUNTIME_ROOT", "")
	for home, want := range map[string]string{"": "TT_METAL_HOME is not set", t.TempDir(): "libtt_metal.so is not there"} {
		t.Setenv("TT_METAL_HOME", home)
		_, err := metalium.Run(t.Context(), program, randomInputs(program))
		require.ErrorContains(t, err, want)
		require.False(t, metalium.CanRun(dsl.Wormhole))
		findings, ready := metalium.Diagnose(t.Context())
		require.False(t, ready)
		require.Contains(t, findings[0].Fix, "setup-metalium")
	}
}
