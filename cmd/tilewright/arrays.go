package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
)

// runFlags are what a run is given, now or in an export.
type runFlags struct {
	Input         []string      `short:"i" sep:"none" placeholder:"[NAME=]FILE" help:"A .npy, .npz or safetensors file, or -. Without NAME, arrays go to the inputs of their own names; a .npy file's is the file's."`
	Param         device.Params `placeholder:"NAME=VALUE" help:"Give a parameter a value."`
	AllowUnproved bool          `help:"Let Metalium run a program whose synchronization is unproved. It may hang the card."`
}

// load builds a file's program, with the values that were given for its parameters.
func (f *runFlags) load(s *session, file *programFile) (*device.Program, error) {
	module, err := file.module(s)
	if err != nil {
		return nil, err
	}
	program, err := file.build(s, module)
	if err != nil {
		return nil, err
	}
	return f.withParams(program)
}

func (f *runFlags) withParams(program *device.Program) (*device.Program, error) {
	if len(f.Param) == 0 {
		return program, nil
	}
	return program.WithParamsAt(f.Param, diag.Pos{})
}

func buffersOf(program *device.Program, role launch.Role) []string {
	return lo.FilterMap(program.Code().Plan.Buffers, func(b launch.Buffer, _ int) (string, bool) { return b.Name, b.Role == role })
}

// cutName splits NAME=FILE. A path with an "=" of its own stays whole.
func cutName(flag string, names []string) (name, path string) {
	for _, name := range names {
		if path, ok := strings.CutPrefix(flag, name+"="); ok {
			return name, path
		}
	}
	return "", flag
}

func badArray(format string, args ...any) error {
	return diag.List{diag.New(diag.BadArray, diag.Pos{}, format, args...)}
}

func (f *runFlags) inputs(s *session, program *device.Program) (device.Arrays, error) {
	names, inputs := buffersOf(program, launch.Input), device.Arrays{}
	for _, flag := range f.Input {
		name, path := cutName(flag, names)
		if _, err := os.Stat(path); err != nil && name == "" && strings.Contains(path, "=") {
			return nil, badArray("%q is no file, and names none of the inputs, which are %q", flag, names)
		}
		arrays, err := s.readArrays(path)
		if err != nil {
			return nil, err
		}
		wanted := lo.PickByKeys(arrays, lo.Ternary(name == "", names, []string{name}))
		if name != "" && len(arrays) == 1 {
			wanted = device.Arrays{name: lo.Values(arrays)[0]}
		}
		if len(wanted) == 0 {
			held := lo.Keys(arrays)
			slices.Sort(held)
			return nil, badArray("%s holds %q, but the inputs are %q: name one, as in -i NAME=FILE", path, held[:min(len(held), 20)], names)
		}
		for name, array := range wanted {
			if lo.HasKey(inputs, name) {
				return nil, badArray("input %q is given twice", name)
			}
			inputs[name] = array
		}
	}
	return inputs, nil
}

func (s *session) readArrays(path string) (device.Arrays, error) {
	read := os.ReadFile
	if path == standardStream {
		read = func(string) ([]byte, error) { return io.ReadAll(s.stdin) }
	}
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	arrays, err := arrayfile.Decode(path, data)
	if err != nil {
		return nil, badArray("%v", err)
	}
	return arrays, nil
}

// destination is a file and the outputs that go into it.
type destination struct {
	path  string
	names []string
}

// destinations checks the --output flags, so that no run is wasted on a wrong one.
func destinations(flags []string, program *device.Program) (all []destination, err error) {
	names := buffersOf(program, launch.Output)
	for _, flag := range flags {
		name, path := cutName(flag, names)
		d := destination{path, lo.Ternary(name == "", names, []string{name})}
		if name == "" && strings.Contains(filepath.Base(path), "=") {
			return nil, usageError{fmt.Errorf("%q names none of the outputs, which are %q", flag, names)}
		}
		if slices.ContainsFunc(all, func(other destination) bool { return filepath.Clean(other.path) == filepath.Clean(path) }) {
			return nil, usageError{fmt.Errorf("%s is given for two outputs: leave out the names, and it gets them all", path)}
		}
		stand := lo.SliceToMap(d.names, func(name string) (string, device.Array) { return name, device.NewArray([]float32{0}) })
		if err := d.encode(io.Discard, stand); err != nil {
			return nil, usageError{err}
		}
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", path, err)
		}
		all = append(all, d)
	}
	return all, nil
}

// encode writes standard output as .npy for one array, and as safetensors for more.
func (d destination) encode(w io.Writer, outputs device.Arrays) error {
	name := d.path
	if name == standardStream {
		name = lo.Ternary(len(d.names) == 1, ".npy", ".safetensors")
	}
	return arrayfile.Encode(w, name, lo.PickByKeys(outputs, d.names))
}
