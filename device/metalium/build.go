package metalium

import (
	"cmp"
	"context"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tilewright/tilewright/lowering/cpp"
)

var (
	//go:embed host/host.cpp
	sharedHostSource string
	//go:embed host/ttsim_shim.cpp
	shimSource string
)

func hostSource(profile cpp.Profile) string {
	if profile == cpp.Current {
		return "#define TILEWRIGHT_CURRENT_PROFILE\n" + sharedHostSource
	}
	return sharedHostSource
}

func hostCompiler() string { return cmp.Or(os.Getenv("CXX"), "g++") }

func (m *installation) host(ctx context.Context) (string, error) {
	include, lib := filepath.Join(m.prefix, "include"), filepath.Join(m.prefix, "lib")
	return m.build(ctx, "host", hostSource(m.profile), "-O1", "-w", "-DFMT_HEADER_ONLY=1", "-DSPDLOG_FMT_EXTERNAL",
		"-I", filepath.Join(include, "metalium-thirdparty"), "-idirafter", include,
		"-L", lib, "-ltt_metal", "-ldevice", "-Wl,--allow-shlib-undefined")
}

func (m *installation) shim(ctx context.Context) (string, error) {
	return m.build(ctx, "ttsim-shim", shimSource, "-O2", "-shared", "-fPIC", "-ldl")
}

// build compiles C++ unless that has been done, by any process.
func (m *installation) build(ctx context.Context, name, source string, flags ...string) (string, error) {
	path := filepath.Join(m.cache, name+"-"+digest(append(flags, source)...))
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
	compiler := exec.CommandContext(ctx, hostCompiler(), append([]string{"-std=c++20", "-o", partial, "-x", "c++", "-"}, flags...)...)
	compiler.Stdin = strings.NewReader(source)
	if output, err := runToEnd(compiler); err != nil {
		return "", newError("building the "+name, cmp.Or(ctx.Err(), err), output)
	}
	return path, os.Rename(partial, path)
}
