package metalium_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/lowering/cpp"
)

// TTNN_PYTHON names a Python 3.10 with PyTorch 2.6 and the other packages that ttnn 0.59 imports.
func TestPythonModulesGiveTheSimulatorsBits(t *testing.T) {
	python := testenv.Need(t, "TTNN_PYTHON")
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		testenv.NeedTTSim(t, chip)
		dir, want := t.TempDir(), map[string]device.Arrays{}
		for name, p := range map[string]*dsl.Program{
			"add": api.Add(chip.WithGrid(3, 2), 70, 100), "broadcast": api.Broadcast(chip, 3), "reverse": api.Reverse(chip, 5), "layered": layered(chip),
		} {
			program := build(t, p)
			inputs := randomInputs(program)
			require.NoError(t, metalium.ExportPython(filepath.Join(dir, name+".py"), program))
			require.NoError(t, arrayfile.Save(filepath.Join(dir, name+"_in.npz"), inputs))
			result, err := sim.Run(t.Context(), program, inputs, lo.Ternary(name == "layered", device.Param("scale", -0.75), nil))
			require.NoError(t, err)
			want[name] = result.Outputs
		}

		script := exec.CommandContext(t.Context(), python, append([]string{lo.Must(filepath.Abs("testdata/use_modules.py"))}, lo.Keys(want)...)...)
		script.Dir, script.Env = dir, lo.Must(metalium.PythonEnvironment(t.Context(), chip, dir))
		output, err := script.CombinedOutput()
		require.NoError(t, err, string(output))
		for name, outputs := range want {
			got, err := arrayfile.Load(filepath.Join(dir, name+"_out.npz"))
			require.NoError(t, err)
			for key, array := range outputs {
				testenv.SameBits(t, name, array, got[key])
			}
		}
	})
}

func TestPythonExportKeepsFilesThatAreNotOurs(t *testing.T) {
	path, program := filepath.Join(t.TempDir(), "add.py"), build(t, api.Add(dsl.Wormhole, 32, 32))
	require.NoError(t, metalium.ExportPython(path, program))
	require.NoError(t, metalium.ExportPython(path, build(t, layered(dsl.Wormhole))))

	exported := string(lo.Must(os.ReadFile(path)))
	require.NotContains(t, exported, "é")
	for _, text := range []string{exported + "# mine\n", "print(1)\n", ""} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		require.ErrorContains(t, metalium.ExportPython(path, program), "is in the way")
		require.Equal(t, text, string(lo.Must(os.ReadFile(path))))
	}
}

func TestPythonExportRefusesWhatTTNNLacks(t *testing.T) {
	p := dsl.NewProgram("half", dsl.Wormhole)
	in, out := p.Input("in", dsl.F16, 32, 32), p.Output("out", dsl.F16, 32, 32)
	core := p.On(dsl.Core(0, 0))
	page := core.Scratch(in.PageSize())
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadTile(in, 0, kernel.Addr(page)).ReadBarrier().WriteTile(out, 0, kernel.Addr(page)).WriteBarrier()
	}, dsl.UseNoC(1))

	path := filepath.Join(t.TempDir(), "half.py")
	var faults diag.List
	require.ErrorAs(t, metalium.ExportPython(path, build(t, p), metalium.ForProfile(cpp.Release059)), &faults)
	require.Len(t, faults, 3)
	require.Equal(t, 3, strings.Count(faults.Error(), "python_test.go:"))
	require.ErrorContains(t, faults, "the other NoC")
	require.NoFileExists(t, path)
}
