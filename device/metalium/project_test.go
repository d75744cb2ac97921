package metalium_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/atomicfile"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/paging"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/lowering/cpp"
)

func runIn(t *testing.T, dir string, command ...string) {
	t.Helper()
	child := exec.CommandContext(t.Context(), command[0], command[1:]...)
	child.Dir = dir
	output, err := child.CombinedOutput()
	require.NoError(t, err, string(output))
}

func TestProjectBuildsAndRunsWithNoGo(t *testing.T) {
	testenv.NeedTTSim(t, dsl.Wormhole)
	if _, err := exec.LookPath("cmake"); err != nil {
		t.Skip("cmake is not installed")
	}
	program := build(t, layered(dsl.Wormhole))
	inputs, dir := randomInputs(program), filepath.Join(t.TempDir(), "my project")
	require.NoError(t, metalium.ExportProject(dir, program, inputs))
	runIn(t, dir, "cmake", "-B", "build")
	runIn(t, dir, "cmake", "--build", "build")
	runIn(t, dir, "./run.sh")

	want, y := lo.Must(sim.Run(t.Context(), program, inputs)).Outputs["y"], &program.Code().Plan.Buffers[3]
	require.Equal(t, string(paging.EncodeStored(dsl.Wormhole, y, backend.Elements(want, y.Format))), contents(filepath.Join(dir, "data"))["3_y.bin"])

	t.Run("arrays.py", func(t *testing.T) {
		runIn(t, dir, testenv.Need(t, "TTNN_PYTHON"), "arrays.py", "y", "y.npy")
		testenv.SameBits(t, "y", want, lo.Must(arrayfile.Load(filepath.Join(dir, "y.npy")))["y"])
	})
}

func TestProjectScriptFillsInputsAsWeDo(t *testing.T) {
	python, program := testenv.Need(t, "TTNN_PYTHON"), build(t, api.Add(dsl.Wormhole, 40, 70))
	a := device.NewArray(lo.Times(40*70, func(i int) float32 { return float32(i) / 7 }), 40, 70)
	ours, theirs := t.TempDir(), t.TempDir()
	require.NoError(t, metalium.ExportProject(ours, program, device.Arrays{"a": a}))
	require.NoError(t, metalium.ExportProject(theirs, program, nil))
	require.NoError(t, arrayfile.Save(filepath.Join(theirs, "a.npy"), device.Arrays{"a": a}))
	runIn(t, theirs, python, "arrays.py", "a", "a.npy")
	require.Equal(t, contents(ours)["data/0_a.bin"], contents(theirs)["data/0_a.bin"])
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	lo.Must0(fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(lo.Must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	}))
	return files
}

func TestNamesStayTextInAProject(t *testing.T) {
	parent := t.TempDir()
	require.NoError(t, metalium.ExportProject(filepath.Join(parent, "p"), build(t, layered(dsl.Wormhole)), nil))
	for path, text := range contents(parent) {
		require.Regexp(t, `^p/[\w./-]+$`, path)
		if path != "p/manifest.json" && path != "p/README.md" {
			require.NotContains(t, text, "$(y)", path)
		}
	}
}

func TestExportReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	add, reverse := build(t, api.Add(dsl.Wormhole, 32, 32)), build(t, api.Reverse(dsl.Wormhole, 2))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("mine"), 0o600))
	require.NoError(t, metalium.ExportProject(dir, add, nil))
	require.NoError(t, metalium.ExportProject(dir, reverse, nil))
	require.NoFileExists(t, filepath.Join(dir, "kernels", "add_reader.cpp"))
	require.Equal(t, "mine", contents(dir)["notes.txt"])

	require.NoError(t, os.WriteFile(filepath.Join(dir, "host.cpp"), []byte("edited"), 0o600))
	before := contents(dir)
	require.ErrorContains(t, metalium.ExportProject(dir, add, nil), "host.cpp is in the way")
	require.Equal(t, before, contents(dir))
}

func TestFailedExportLeavesNothing(t *testing.T) {
	parent, add := t.TempDir(), build(t, api.Add(dsl.Wormhole, 32, 32))
	dir := filepath.Join(parent, "project")
	require.ErrorContains(t, metalium.ExportProject(dir, add, device.Arrays{"a": testenv.Random(1, 3)}), "has shape [3]")
	require.ErrorContains(t, metalium.ExportProject(dir, add, nil, metalium.ForProfile("1.0")), "not a profile")
	require.ErrorContains(t, metalium.ExportProject(dir, nil, nil), "not one that Build returned")
	unproved := lo.Must(api.Add(dsl.Wormhole, 32, 32).Build(device.SkipProof()))
	require.Error(t, metalium.ExportProject(dir, unproved, nil))
	require.Empty(t, lo.Must(os.ReadDir(parent)))
	require.NoError(t, metalium.ExportProject(dir, unproved, nil, metalium.ExportUnproved()))
}

// TT_METAL_CURRENT_SOURCE names a checkout of tt-metal from 2026, and TT_UMD_CURRENT_SOURCE one of its driver, tt-umd.
// Their other dependencies come from the 0.59 package, but for enchantum, which has a stand-in. Nothing is linked or run.
func TestCurrentHostCompilesAgainstItsHeaders(t *testing.T) {
	metal, driver := testenv.Need(t, "TT_METAL_CURRENT_SOURCE"), testenv.Need(t, "TT_UMD_CURRENT_SOURCE")
	packaged, dir := filepath.Join(testenv.Need(t, "TT_METAL_HOME"), "../../include"), t.TempDir()
	require.NoError(t, metalium.ExportProject(dir, build(t, layered(dsl.Wormhole)), nil, metalium.ForProfile(cpp.Current)))
	const enchantum = "#pragma once\n#include <array>\nnamespace enchantum { template <class E> constexpr std::size_t count = 1; template <class E, class T> using array = std::array<T, 64>;" +
		" template <class T> constexpr auto type_name = \"\"; namespace scoped { auto to_string(auto) { return \"\"; } } }"
	require.NoError(t, atomicfile.Files{"enchantum/enchantum.hpp": []byte(enchantum), "enchantum/scoped.hpp": []byte(`#include "enchantum.hpp"`)}.WriteAll(dir))
	runIn(t, dir, "g++", "-I.", "-std=c++20", "-fsyntax-only", "-w", "-fmax-errors=10", "-DFMT_HEADER_ONLY=1", "-DSPDLOG_FMT_EXTERNAL",
		"-I", metal+"/tt_metal/api", "-I", metal+"/tt_stl", "-I", metal+"/tt_metal/hostdevcommon/api", "-I", driver+"/device/api",
		"-I", packaged+"/metalium-thirdparty", "-idirafter", packaged, "host.cpp")
}
