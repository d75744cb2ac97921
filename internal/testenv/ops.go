package testenv

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
)

// logOps adds the ops of a program that has passed on ttsim to the file that TILEWRIGHT_OPS_LOG names. docs/ops.md is made from that.
func logOps(t *testing.T, program *device.Program) {
	path := os.Getenv("TILEWRIGHT_OPS_LOG")
	if path == "" || t.Failed() {
		return
	}
	var lines []string
	for op := range program.Module().Walk() {
		lines = append(lines, fmt.Sprintln(op.Def, program.Chip().Facts().Name))
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	require.NoError(t, err)
	_, err = file.WriteString(strings.Join(lo.Uniq(lines), ""))
	require.NoError(t, err)
	require.NoError(t, file.Close())
}
