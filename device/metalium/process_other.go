//go:build !linux

package metalium

import (
	"errors"
	"os/exec"
)

func runToEnd(*exec.Cmd) (string, error) { return "", errors.ErrUnsupported }
