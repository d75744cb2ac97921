package tile_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

var record = flag.Bool("record", false, "complete testdata from ttsim")

// run gives each setup a core of its own.
func run(t *testing.T, runner testenv.Runner, c chip.Chip, setups ...setup) device.Arrays {
	t.Helper()
	p, inputs := dsl.NewProgram("numbers", c), device.Arrays{}
	for i, s := range setups {
		s.declare(p, dsl.Core(i%8, i/8), inputs)
	}
	program, err := p.Build()
	require.NoError(t, err)
	result, err := runner(t.Context(), program, inputs)
	require.NoError(t, err)
	return result.Outputs
}

func everySetup() []setup {
	return slices.Concat(setupsAt(chip.HiFi4), setupsAt(chip.HiFi3), setupsAt(chip.HiFi2), setupsAt(chip.LoFi))
}

// vectors has a line for each output: its name, its digest, and for the reader's eye its last bytes in the first tile.
func vectors(outputs device.Arrays) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		bytes := device.Elements[uint8](outputs[name])
		digest, first := sha256.Sum256(bytes), bytes[:outputs[name].Shape()[1]]
		lines = append(lines, fmt.Sprintf("%s %x %x\n", name, digest[:8], first[len(first)-16:]))
	}
	return lines
}

// To record the setups that the files lack: go test ./internal/tile -run Recorded -record
func TestRecordedBitsOfTTSim(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, c chip.Chip) {
		path := "testdata/ttsim-" + c.Facts().Name + ".txt"
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		recorded := slices.Collect(strings.Lines(string(text)))
		if *record {
			testenv.NeedTTSim(t, c)
			lacking := slices.DeleteFunc(everySetup(), func(s setup) bool { return strings.Contains("\n"+string(text), "\n"+s.prefix()+"/") })
			recorded = slices.Sorted(slices.Values(append(recorded, vectors(run(t, metalium.Run, c, lacking...))...)))
			require.NoError(t, os.WriteFile(path, []byte(strings.Join(recorded, "")), 0o644))
		}
		assert.Equal(t, recorded, vectors(run(t, sim.Run, c, everySetup()...)))
	})
}

func TestBitsOfTTSim(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, c chip.Chip) {
		testenv.NeedTTSim(t, c)
		for fidelity := chip.LoFi; fidelity <= chip.HiFi4; fidelity++ {
			t.Run(fmt.Sprint(fidelity), func(t *testing.T) {
				if fidelity != chip.HiFi4 {
					testenv.Thorough(t)
				}
				want, got := run(t, metalium.Run, c, setupsAt(fidelity)...), run(t, sim.Run, c, setupsAt(fidelity)...)
				for _, name := range slices.Sorted(maps.Keys(want)) {
					sameBytes(t, name, want[name], got[name])
				}
			})
		}
	})
}

func sameBytes(t *testing.T, name string, want, got device.Array) {
	t.Helper()
	w, g, pageSize := device.Elements[uint8](want), device.Elements[uint8](got), want.Shape()[1]
	for i := 0; i < len(w); i += 4 {
		if !slices.Equal(w[i:i+4], g[i:i+4]) {
			t.Errorf("%s: at byte %d of tile %d, ttsim has %x and the simulator %x", name, i%pageSize, i/pageSize, w[i:i+4], g[i:i+4])
			return
		}
	}
}
