package metalium

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tilewright/tilewright/chip"
)

var (
	//go:embed host/host.cpp
	hostSource string
	//go:embed host/ttsim_shim.cpp
	shimSource string
)

// target is a Metalium installation and the device to open with it.
type target struct {
	home      string // TT_METAL_HOME
	prefix    string // holds include and lib
	cache     string // ours, for this installation
	chip      string
	simulated bool
	ttsim     string // empty to only compile
}

func findTarget(c chip.Chip, compileOnly bool) (*target, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("TT-Metalium runs only on Linux; sim.Run works everywhere")
	}
	home := cmp.Or(os.Getenv("TT_METAL_HOME"), os.Getenv("TT_METAL_RUNTIME_ROOT"))
	if home == "" {
		return nil, errors.New("TT_METAL_HOME is not set: point it at TT-Metalium, which scripts/setup-metalium can install")
	}
	t := &target{chip: c.Facts().Name}
	if err := t.findLibrary(home); err != nil {
		return nil, err
	}
	variable := "TTSIM_" + strings.ToUpper(t.chip)
	switch ttsim := os.Getenv(variable); {
	case compileOnly:
	case ttsim != "":
		if !exists(ttsim) {
			return nil, fmt.Errorf("%s is %s, which does not exist", variable, ttsim)
		}
		t.ttsim, _ = filepath.Abs(ttsim) // it exists, so the working folder does
	case exists("/dev/tenstorrent"):
		return t, nil
	default:
		return nil, fmt.Errorf("there is no card in /dev/tenstorrent, and %s does not name a libttsim.so", variable)
	}
	if t.simulated = true; !exists(t.simulatorDescription()) {
		return nil, fmt.Errorf("%s is missing: to run without a card, install Metalium with scripts/setup-metalium", t.simulatorDescription())
	}
	return t, nil
}

func (t *target) simulatorDescription() string { return filepath.Join(t.home, "ttsim", t.chip) }

// findLibrary looks where a package and a source build keep it.
func (t *target) findLibrary(home string) (err error) {
	if t.home, err = filepath.Abs(home); err != nil {
		return err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	for _, relative := range []string{"../..", "build", "."} {
		t.prefix = filepath.Join(t.home, relative)
		if library, err := os.Stat(filepath.Join(t.prefix, "lib", "libtt_metal.so")); err == nil {
			t.cache = filepath.Join(cache, "tilewright", digest(t.home, library.ModTime().UTC().String(), fmt.Sprint(library.Size())))
			return os.MkdirAll(t.cache, 0o700)
		}
	}
	return fmt.Errorf("TT_METAL_HOME is %s, but lib/libtt_metal.so is not there, in its build folder, or two folders up", home)
}

func (t *target) host(ctx context.Context) (string, error) {
	include, lib := filepath.Join(t.prefix, "include"), filepath.Join(t.prefix, "lib")
	return t.build(ctx, "host", hostSource, "-O1", "-w", "-DFMT_HEADER_ONLY=1", "-DSPDLOG_FMT_EXTERNAL",
		"-I", filepath.Join(include, "metalium-thirdparty"), "-idirafter", include,
		"-L", lib, "-ltt_metal", "-ldevice", "-Wl,--allow-shlib-undefined")
}

func (t *target) shim(ctx context.Context) (string, error) {
	return t.build(ctx, "ttsim-shim", shimSource, "-O2", "-shared", "-fPIC", "-ldl")
}

// build compiles C++ unless that has been done, by any process.
func (t *target) build(ctx context.Context, name, source string, flags ...string) (string, error) {
	path := filepath.Join(t.cache, name+"-"+digest(append(flags, source)...))
	if exists(path) {
		return path, nil
	}
	_, unlock, err := lockAny(ctx, path)
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(path) {
		return path, nil
	}
	partial := path + ".partial"
	compiler := exec.CommandContext(ctx, cmp.Or(os.Getenv("CXX"), "g++"), append([]string{"-std=c++20", "-o", partial, "-x", "c++", "-"}, flags...)...)
	compiler.Stdin = strings.NewReader(source)
	if output, err := runToEnd(compiler); err != nil {
		return "", newError("building the "+name, cmp.Or(ctx.Err(), err), output)
	}
	return path, os.Rename(partial, path)
}

func digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
