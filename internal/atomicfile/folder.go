package atomicfile

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// ledgerFile lists what WriteFolder wrote, with digests, so that a later call knows what it may replace.
const ledgerFile = ".tilewright-export.json"

// Files are contents by their slash-separated paths. One whose name ends in ".sh" is executable.
type Files map[string][]byte

// Digest identifies a file's contents.
func Digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// WriteFolder puts files into a folder, in the place of those of an earlier call. It changes nothing if
// that would overwrite a file that it did not write or that was edited since, or if a file cannot be written.
func WriteFolder(dir string, files Files) (err error) {
	ledger := map[string]string{}
	for name, data := range files {
		ledger[name] = Digest(data)
	}
	files = maps.Clone(files)
	if files[ledgerFile], err = json.MarshalIndent(ledger, "", "  "); err != nil {
		return err
	}
	dir = filepath.Clean(dir)
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return Blame(dir, create(dir, files))
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Blame(dir, err)
	}
	defer root.Close()
	return Blame(dir, update(root, files))
}

// WriteAll writes the files into a folder, with no care for what is there.
func (f Files) WriteAll(dir string) error {
	for name, data := range f {
		path, mode := filepath.Join(dir, name), fs.FileMode(0o666)
		if filepath.Ext(name) == ".sh" {
			mode = 0o777
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, mode); err != nil {
			return err
		}
	}
	return nil
}

func create(dir string, files Files) error {
	partial := Beside(dir)
	defer os.RemoveAll(partial)
	if err := files.WriteAll(partial); err != nil {
		return err
	}
	return os.Rename(partial, dir)
}

func update(root *os.Root, files Files) error {
	ours, err := untouched(root)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if _, err := root.Lstat(name); !errors.Is(err, fs.ErrNotExist) && !slices.Contains(ours, name) {
			return NotOurs(filepath.Join(root.Name(), name))
		}
	}
	partial := Beside("")
	defer root.RemoveAll(partial) //nolint:errcheck // only a temporary folder
	if err := files.WriteAll(filepath.Join(root.Name(), partial)); err != nil {
		return err
	}
	for _, name := range names {
		err = errors.Join(err, root.MkdirAll(filepath.Dir(name), 0o777))
	}
	for i := 0; i < len(names) && err == nil; i++ {
		err = root.Rename(filepath.Join(partial, names[i]), names[i])
	}
	for _, name := range ours {
		if _, kept := files[name]; !kept && err == nil {
			err = root.Remove(name)
		}
	}
	return err
}

// NotOurs is the refusal to overwrite a file.
func NotOurs(path string) error {
	return fmt.Errorf("%s is in the way: Tilewright did not write it, or it was edited since. Move it, or export elsewhere", path)
}

// untouched lists the files of an earlier call that are as it left them.
func untouched(root *os.Root) (names []string, err error) {
	text, err := root.ReadFile(ledgerFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var ledger map[string]string
	if err != nil || json.Unmarshal(text, &ledger) != nil {
		return nil, NotOurs(filepath.Join(root.Name(), ledgerFile))
	}
	for name, digest := range ledger {
		if data, err := root.ReadFile(name); err == nil && Digest(data) == digest {
			names = append(names, name)
		}
	}
	return append(names, ledgerFile), nil
}
