package metalium

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/backend"
)

const printsFile = "prints.txt"

// printEnvironment turns Metalium's print server on, for the cores that need it.
func printEnvironment(dir string, job *backend.Job) []string {
	cores := lo.Map(job.PrintingCores(), func(core chip.Core, _ int) string { return core.String() })
	if len(cores) == 0 {
		return nil
	}
	return []string{"TT_METAL_DPRINT_CORES=" + strings.Join(cores, ","), "TT_METAL_DPRINT_FILE=" + filepath.Join(dir, printsFile)}
}

var printedLine = regexp.MustCompile(`(?m)^\d+:\(x=(\d+),y=(\d+)\):(\w+): (.*)$`)

// passOnPrints reads what the print server wrote. There is no file if nothing prints, or if the host stopped early.
func passOnPrints(dir string, job *backend.Job) {
	printed, _ := os.ReadFile(filepath.Join(dir, printsFile))
	for _, match := range printedLine.FindAllStringSubmatch(string(printed), -1) {
		x, _ := strconv.Atoi(match[1])
		y, _ := strconv.Atoi(match[2])
		kernel := lo.ValueOr(map[string]chip.Thread{"NC": chip.Reader, "BR": chip.Writer}, match[3], chip.Compute)
		job.PrintLine(chip.Core{X: x, Y: y}, kernel, match[4])
	}
}
