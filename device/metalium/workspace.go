package metalium

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
	"github.com/samber/lo"
)

// maxCachedKernels bounds a workspace at some hundreds of megabytes.
const maxCachedKernels = 200

// workspace takes a folder for Metalium's compiled files, which two processes must not share.
// Simulators get one for each processor; a card has just one, so that runs on it take turns.
func (t *target) workspace(ctx context.Context) (dir string, release func(), err error) {
	dirs := []string{filepath.Join(t.cache, "card")}
	if t.simulated {
		dirs = lo.Times(runtime.NumCPU(), func(i int) string { return filepath.Join(t.cache, fmt.Sprint(t.chip, "-", i)) })
	}
	if dir, release, err = lockAny(ctx, dirs...); err != nil {
		return "", nil, err
	}
	if len(cachedKernels(dir)) > maxCachedKernels {
		forgetKernels(dir)
	}
	return dir, release, nil
}

func cachedKernels(workspace string) []string {
	kernels, _ := filepath.Glob(filepath.Join(workspace, "*", "*", "*", "kernels", "*", "*"))
	return kernels
}

func forgetKernels(workspace string) {
	for _, kernel := range cachedKernels(workspace) {
		_ = os.RemoveAll(kernel) // what is left is only compiled again
	}
}

// lockAny waits until no other process or goroutine holds one of the paths, and takes it.
func lockAny(ctx context.Context, paths ...string) (path string, unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(paths[0]), 0o700); err != nil {
		return "", nil, err
	}
	for {
		for _, path := range paths {
			lock := flock.New(path + ".lock")
			if locked, err := lock.TryLock(); locked || err != nil {
				return path, func() { _ = lock.Unlock() }, err
			}
		}
		select {
		case <-ctx.Done():
			return "", nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}
