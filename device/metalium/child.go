package metalium

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/lowering/cpp"
)

// How long a run may take, for each of its launches, unless the caller says. ttsim is thousands of times slower than a card.
const (
	cardTimeout  = time.Minute
	ttsimTimeout = 15 * time.Minute
)

// runHost runs the host on the manifest in dir.
func (t *target) runHost(ctx context.Context, dir string, job *backend.Job, compileOnly bool) (device.Timings, error) {
	host, err := t.host(ctx)
	if err != nil {
		return device.Timings{}, err
	}
	env, err := t.environment(ctx, dir)
	if err != nil {
		return device.Timings{}, err
	}
	workspace, release, err := t.workspace(ctx)
	if err != nil {
		return device.Timings{}, err
	}
	defer release()

	limit := cmp.Or(job.Timeout, time.Duration(len(job.Plan.Launches))*lo.Ternary(t.simulated, ttsimTimeout, cardTimeout))
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it hung, or needs more than %v (see device.Timeout): %w", limit, context.DeadlineExceeded))
	defer cancel()
	child := exec.CommandContext(ctx, host, filepath.Join(dir, manifestFile))
	if compileOnly {
		child.Args = []string{host, "--compile-only", child.Args[1]}
	} else { // the print server fails unless a device answers it
		env = append(env, printEnvironment(dir, job)...)
	}
	child.Dir, child.Env = dir, slices.Concat(env, []string{"TT_METAL_CACHE=" + workspace})
	output, err := runToEnd(child)
	passOnPrints(dir, job)
	timings, last := readSteps(output, job)
	if err != nil {
		if last.name == "compile" {
			forgetKernels(workspace) // some may be half written
		}
		return timings, newError(last.description, cmp.Or(context.Cause(ctx), err), output[last.at:])
	}
	return timings, nil
}

func (t *target) environment(ctx context.Context, dir string) ([]string, error) {
	libraries := filepath.Join(t.prefix, "lib")
	if others := os.Getenv("LD_LIBRARY_PATH"); others != "" {
		libraries += ":" + others
	}
	env := append(os.Environ(),
		"TT_METAL_HOME="+t.home, "TT_METAL_RUNTIME_ROOT="+t.home, "LD_LIBRARY_PATH="+libraries, "TT_METAL_SLOW_DISPATCH_MODE=1",
		"TT_METAL_INSPECTOR=0", "TT_METAL_INSPECTOR_LOG_PATH="+filepath.Join(dir, "inspector"),
		"TT_METAL_LOGGER_LEVEL="+cmp.Or(os.Getenv("TT_METAL_LOGGER_LEVEL"), "error"),
		"USER="+cmp.Or(os.Getenv("USER"), "tilewright")) // Metalium reads it without checking
	if t.profile == cpp.Current && t.simulated {
		return append(env, "TT_METAL_SIMULATOR="+t.ttsim), nil
	}
	if !t.simulated {
		return env, nil
	}
	shim, err := t.shim(ctx)
	return append(env, "LD_PRELOAD="+shim, "TT_METAL_SIMULATOR="+t.simulatorDescription(t.chip), "TTSIM_LIB="+t.ttsim), err
}

// step is one of the host's steps, as it announced it.
type step struct {
	name, description string
	start             time.Duration
	at                int // where its output begins
}

const stepLine = `(?m)^@tilewright (\S+) (\w+) ?(\d*)\n`

func readSteps(output string, job *backend.Job) (timings device.Timings, last step) {
	totals := map[string]*time.Duration{
		"open": &timings.Open, "write": &timings.Write, "compile": &timings.Compile, "run": &timings.Run, "read": &timings.Read,
	}
	doing := map[string]string{
		"open": "opening the device", "write": "writing the inputs", "compile": "compiling", "run": "running",
		"read": "reading the outputs", "close": "closing the device",
	}
	last.description = "starting the host"
	for _, match := range regexp.MustCompile(stepLine).FindAllStringSubmatchIndex(output, -1) {
		group := func(i int) string { return output[match[2*i]:match[2*i+1]] }
		seconds, _ := strconv.ParseFloat(group(1), 64)
		next := step{name: group(2), description: doing[group(2)], start: time.Duration(seconds * float64(time.Second)), at: match[1]}
		if launch, err := strconv.Atoi(group(3)); err == nil && launch < len(job.Plan.Launches) {
			next.description += fmt.Sprintf(" launch %q", job.Plan.Launches[launch].Name)
		}
		if total := totals[last.name]; total != nil {
			*total += next.start - last.start
		}
		last = next
	}
	return timings, last
}
