package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/atomicfile"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tilewright": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", Setup: writeSamples,
		Condition: func(string) (bool, error) { return metalium.CanRun(dsl.Wormhole), nil }, // [metalium] is the only one
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace, "find-metalium": findMetalium},
	})
}

// writeSamples gives each script a saved program that adds, and arrays for it: a is all ones, and b all twos.
func writeSamples(env *testscript.Env) error {
	program, err := api.Add(dsl.Wormhole.WithGrid(1, 1), 32, 40).Build()
	if err != nil {
		return err
	}
	a, b := device.NewArray(slices.Repeat([]float32{1}, 32*40), 32, 40), device.NewArray(slices.Repeat([]float64{2}, 32*40), 32, 40)
	err = atomicfile.Write(filepath.Join(env.WorkDir, "add.mlir"), program.Save)
	for name, arrays := range map[string]device.Arrays{
		"a.npy": {"": a}, "twos.npy": {"": b}, "both.safetensors": {"a": a, "b": b, "unused": a}, "small.npy": {"": device.NewArray([]float32{1}, 1)},
	} {
		err = errors.Join(err, arrayfile.Save(filepath.Join(env.WorkDir, name), arrays))
	}
	return err
}

// exits CODE ARGS... runs the command and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec("tilewright", args[1:]...)); ok {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, not %s", code, args[0])
	}
}

// replace FROM TO OLD NEW copies a file with its first OLD changed.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[2]) {
		ts.Fatalf("%s has no %q", args[0], args[2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.Replace(text, args[2], args[3], 1)), 0o600))
}

// findMetalium lets a script see the installation and the cache that the tests were given.
func findMetalium(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Setenv("XDG_CACHE_HOME", lo.Must(os.UserCacheDir()))
	for _, name := range []string{"TT_METAL_HOME", "TTSIM_WORMHOLE"} {
		ts.Setenv(name, os.Getenv(name))
	}
}
