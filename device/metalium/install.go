package metalium

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/lowering/cpp"
)

const cardFolder = "/dev/tenstorrent"

// installation is a TT-Metalium on this machine.
type installation struct {
	home    string // TT_METAL_HOME
	prefix  string // holds include and lib
	cache   string // ours, for this installation
	profile cpp.Profile
}

func metalHome() string {
	return cmp.Or(os.Getenv("TT_METAL_HOME"), os.Getenv("TT_METAL_RUNTIME_ROOT"))
}

// InstalledProfile is the profile of the Metalium that TT_METAL_HOME names, by where it keeps its kernel headers.
// Without one, it is that of 0.59.
func InstalledProfile() cpp.Profile {
	if home := metalHome(); home != "" && exists(filepath.Join(home, "tt_metal/hw/inc/api/compute/common.h")) {
		return cpp.Current
	}
	return cpp.Release059
}

// findInstallation looks for the library where a package and a source build keep it.
func findInstallation() (m installation, err error) {
	switch {
	case runtime.GOOS != "linux":
		return m, errors.New("TT-Metalium runs only on Linux; sim.Run works everywhere")
	case metalHome() == "":
		return m, errors.New("TT_METAL_HOME is not set: point it at TT-Metalium, which scripts/setup-metalium can install")
	}
	if m.home, err = filepath.Abs(metalHome()); err != nil {
		return m, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return m, err
	}
	for _, relative := range []string{"../..", "build", "."} {
		m.prefix, m.profile = filepath.Join(m.home, relative), InstalledProfile()
		if library, err := os.Stat(filepath.Join(m.prefix, "lib", "libtt_metal.so")); err == nil {
			m.cache = filepath.Join(cache, "tilewright", digest(m.home, library.ModTime().UTC().String(), fmt.Sprint(library.Size())))
			return m, checkPlain(m.home, m.cache)
		}
	}
	return m, fmt.Errorf("TT_METAL_HOME is %s, but lib/libtt_metal.so is not there, in its build folder, or two folders up", m.home)
}

// checkPlain refuses paths that Metalium's compile commands, which go through a shell, would not take as text.
func checkPlain(paths ...string) error {
	for _, path := range paths {
		if strings.ContainsAny(path, " \t\n\"'`$\\;&|<>()*?[]{}#") {
			return fmt.Errorf("the path %q has a space or a sign that Metalium cannot take: choose another TT_METAL_HOME or XDG_CACHE_HOME", path)
		}
	}
	return nil
}

// target is an installation and the device to open with it.
type target struct {
	installation
	chip      chip.Chip
	simulated bool
	ttsim     string // empty to only compile
}

// CanRun reports whether Metalium is installed, and there is a card or the chip's ttsim.
func CanRun(c chip.Chip) bool {
	_, err := findTarget(c, false)
	return err == nil
}

func findTarget(c chip.Chip, compileOnly bool) (t *target, err error) {
	t = &target{chip: c.Arch()}
	if t.installation, err = findInstallation(); err != nil {
		return nil, err
	}
	if compileOnly && t.profile == cpp.Current {
		return nil, errors.New("this Metalium compiles kernels only as it launches them: use Run")
	}
	if compileOnly {
		t.simulated = true // our shim then stands in for a device
		return t, t.checkDescription(c)
	}
	if t.ttsim, err = t.findTTSim(c); err != nil {
		return nil, err
	}
	if t.simulated = t.ttsim != ""; !t.simulated && !exists(cardFolder) {
		return nil, fmt.Errorf("there is no card in %s, and %s does not name a libttsim.so", cardFolder, ttsimVariable(c))
	}
	return t, nil
}

func ttsimVariable(c chip.Chip) string { return "TTSIM_" + strings.ToUpper(c.Facts().Name) }

// findTTSim gives "" if the environment names none.
func (m *installation) findTTSim(c chip.Chip) (string, error) {
	ttsim := os.Getenv(ttsimVariable(c))
	switch {
	case ttsim == "":
		return "", nil
	case !exists(ttsim):
		return "", fmt.Errorf("%s is %s, which does not exist", ttsimVariable(c), ttsim)
	case m.profile == cpp.Release059:
		if err := m.checkDescription(c); err != nil {
			return "", err
		}
	}
	return filepath.Abs(ttsim)
}

func (m *installation) simulatorDescription(c chip.Chip) string {
	return filepath.Join(m.home, "ttsim", c.Facts().Name)
}

func (m *installation) checkDescription(c chip.Chip) error {
	if path := m.simulatorDescription(c); !exists(path) {
		return fmt.Errorf("%s is missing: to run without a card, install Metalium with scripts/setup-metalium", path)
	}
	return nil
}

func digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
