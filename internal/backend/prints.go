package backend

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttkernel"
)

// PrintingCores are those that run a kernel which prints.
func (j *Job) PrintingCores() []chip.Core {
	var cores chip.Set
	for _, kernel := range j.Plan.Kernels {
		for op := range kernel.Func.Walk() {
			if op.Def == ttkernel.DPrint {
				cores = append(cores, kernel.Cores...)
				break
			}
		}
	}
	return cores.Cores()
}

// PrintLine passes on a line that a kernel has printed.
func (j *Job) PrintLine(core chip.Core, kernel chip.Thread, line string) {
	fmt.Fprintf(cmp.Or(j.Prints, io.Writer(os.Stderr)), "%v %v: %s\n", core, kernel, line)
}
