// Package atomicfile writes files so that a failure leaves nothing half written.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Write has fill write a new file, which then takes the place of the one at path, with its permissions.
// A symbolic link is followed. A device or a pipe is written as it is.
func Write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := os.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if mode = old.Mode(); !mode.IsRegular() {
			return writeTo(path, os.O_WRONLY, mode, fill)
		}
	}
	partial := Beside(path)
	err := writeTo(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, fill)
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // it may never have been made
	}
	return Blame(path, err)
}

// Beside is an unused name in the same folder as path, so that a rename can move it there.
func Beside(path string) string {
	return filepath.Join(filepath.Dir(path), ".tilewright-"+rand.Text())
}

// Blame has an error about a temporary file name the path that the user gave.
func Blame(path string, err error) error {
	if failed, ok := err.(*os.PathError); ok { //nolint:errorlint // a wrapped one has its own context
		return fmt.Errorf("cannot write %s: %w", path, failed.Err)
	}
	return err
}

func writeTo(path string, flags int, mode os.FileMode, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return cmp.Or(fill(buffered), buffered.Flush(), file.Close())
}
