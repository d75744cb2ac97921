package metalium

import (
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// runToEnd runs a command and returns all that it printed. Neither it nor the compilers it starts outlive the call.
func runToEnd(command *exec.Cmd) (string, error) {
	runtime.LockOSThread() // the death signal comes when the starting thread ends
	defer runtime.UnlockOSThread()

	var output strings.Builder
	killGroup := func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	command.Stdout, command.Stderr, command.Cancel, command.WaitDelay = &output, &output, killGroup, time.Second
	err := command.Run()
	if command.Process != nil {
		_ = killGroup() // usually nothing is left
	}
	return output.String(), err
}
