package metalium

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/tilewright/tilewright/chip"
)

// PythonEnvironment is the environment in which ttnn, in the installed 0.59 package, runs on ttsim.
func PythonEnvironment(ctx context.Context, c chip.Chip, dir string) ([]string, error) {
	t, err := findTarget(c, false)
	if err != nil {
		return nil, err
	}
	shim, err := t.shim(ctx)
	if err != nil {
		return nil, err
	}
	env, err := t.environment(ctx, dir)
	lib := filepath.Join(t.prefix, "lib")
	packages := filepath.Join(lib, "python3.10", "site-packages")
	// The package keeps the kernels of ttnn's own operations apart from the rest of Metalium's home.
	home := filepath.Join(dir, "home")
	err = errors.Join(err, os.Mkdir(home, 0o700), os.Symlink(filepath.Join(packages, "ttnn"), filepath.Join(home, "ttnn")))
	for _, name := range []string{"tt_metal", "runtime", "ttsim"} {
		err = errors.Join(err, os.Symlink(filepath.Join(t.home, name), filepath.Join(home, name)))
	}
	return append(env, "TT_METAL_HOME="+home, "TT_METAL_CACHE="+dir, "LD_PRELOAD="+shim+":"+filepath.Join(lib, "libtt_metal.so"),
		"PYTHONDONTWRITEBYTECODE=1", "PYTHONPATH="+packages, "CPLUS_INCLUDE_PATH="+filepath.Join(packages, "ttnn", "tt_metal", "api")), err
}
