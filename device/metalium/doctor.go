package metalium

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/lowering/cpp"
)

// Finding is one thing that running on Metalium needs or can use.
type Finding struct {
	Subject string `json:"subject"`
	Detail  string `json:"detail"`
	Fix     string `json:"fix,omitempty"` // empty if it is in order
}

// Diagnose looks for all that [Run] needs, and builds the host if it can. It reports whether programs can run, on some chip.
func Diagnose(ctx context.Context) (findings []Finding, ready bool) {
	found := func(subject, detail string, err error, fix string) bool {
		if err != nil {
			findings = append(findings, Finding{subject, err.Error(), fix})
		} else {
			findings = append(findings, Finding{Subject: subject, Detail: detail})
		}
		return err == nil
	}
	const install = `eval "$(scripts/setup-metalium)" in Tilewright's source installs 0.59; or set TT_METAL_HOME to your own`
	metal, err := findInstallation()
	if !found("TT-Metalium", metal.home, err, install) {
		return findings, false
	}
	found("profile", string(metal.profile)+lo.Ternary(metal.profile == cpp.Current, ", which has been compiled against but never run", ""), nil, "")
	kernelCompiler, err := metal.kernelCompiler()
	ready = found("RISC-V compiler", kernelCompiler, err, "install Tenstorrent's SFPI; or "+install)
	compiler, err := exec.LookPath(hostCompiler())
	if found("C++ compiler", compiler, err, "install g++ 12 or later, or name another in CXX") {
		host, err := metal.host(ctx)
		ready = found("host", host, err, "check that the compiler has C++20, and that Metalium's headers and library are whole") && ready
	} else {
		ready = false
	}

	_, err = os.Stat(cardFolder)
	hasDevice := found("card", cardFolder, err, "load the tt-kmd driver; or use ttsim, which needs no card")
	for _, c := range []chip.Chip{chip.Wormhole, chip.Blackhole} {
		ttsim, err := metal.findTTSim(c)
		if ttsim == "" {
			err = cmp.Or(err, fmt.Errorf("%s is not set", ttsimVariable(c)))
		}
		fix := fmt.Sprintf("to run without a card, build tenstorrent/ttsim and set %s to its libttsim.so", ttsimVariable(c))
		hasDevice = found("ttsim for "+c.String(), ttsim, err, fix) || hasDevice
	}
	return findings, ready && hasDevice
}

func (m *installation) kernelCompiler() (string, error) {
	folders := []string{filepath.Join(m.home, "runtime", "sfpi"), "/opt/tenstorrent/sfpi"}
	for _, folder := range folders {
		if bin := filepath.Join(folder, "compiler", "bin"); exists(bin) {
			return bin, nil
		}
	}
	return "", fmt.Errorf("it is in neither %s nor %s", folders[0], folders[1])
}
