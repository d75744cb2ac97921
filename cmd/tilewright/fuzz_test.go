package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func runFuzz(t *testing.T, args ...string) (code int, output string) {
	var text strings.Builder
	code = execute(t.Context(), append([]string{"fuzz"}, args...), &session{stdout: &text, stderr: &text, diagnostics: &text})
	return code, text.String()
}

func TestFuzzSummary(t *testing.T) {
	code, output := runFuzz(t, "--seed", "3", "--count", "12", "--family", "ring,bytes", "--chip", "blackhole", "--mutants", "1")
	require.Equal(t, exitOK, code, output)
	require.Regexp(t, `(?s)^programs  12: bytes \d+, ring \d+\nchips     blackhole 12\n.*mutants   12: .*findings  0\n`, output)
}

func TestFuzzRefusesBadFlags(t *testing.T) {
	for _, args := range [][]string{{"--count=-1"}, {"--size", "99"}, {"--family", "rong"}, {"--recipe", "family=ring slots=9"}, {"--export", "lit"}} {
		code, output := runFuzz(t, args...)
		require.Equal(t, exitUsage, code, output)
	}
	code, output := runFuzz(t, "--ttmlir-opt", filepath.Join(t.TempDir(), "missing"))
	require.Equal(t, exitFailed, code, output)
}

func TestFuzzWritesAFindingAsATest(t *testing.T) {
	refusesAll, err := exec.LookPath("false")
	if err != nil {
		t.Skip(err)
	}
	dir := filepath.Join(t.TempDir(), "findings")
	code, output := runFuzz(t, "--recipe", "family=ring steps=3", "--ttmlir-opt", refusesAll, "-o", dir)
	require.Equal(t, exitFaults, code, output)
	require.Contains(t, output, "recipe: family=ring\n")
	tests, _ := filepath.Glob(filepath.Join(dir, "ttmlir_differs_ring_*_test.go"))
	require.Len(t, tests, 1)
}

func TestFuzzExportOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	export := []string{"--count", "2", "--export", "lit", "-o", dir}
	for range 2 {
		code, output := runFuzz(t, export...)
		require.Equal(t, exitOK, code, output)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*.mlir"))
	require.Len(t, files, 2)
	require.NoError(t, os.WriteFile(files[0], []byte("edited"), 0o600))
	code, _ := runFuzz(t, export...)
	require.Equal(t, exitFailed, code)
	kept, _ := os.ReadFile(files[0])
	require.Equal(t, "edited", string(kept))

	code, output := runFuzz(t, "--recipe", "family=ring", "--export", "project", "-o", dir)
	require.Equal(t, exitOK, code, output)
	expected, _ := filepath.Glob(filepath.Join(dir, "ring_*", "expected", "want.npz"))
	require.Len(t, expected, 1)
}
