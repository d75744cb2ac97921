package kerneltest

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/mismatch"
)

// Builder is a program that has yet to be built, such as a *dsl.Program or a *dsl.Graph.
type Builder interface {
	Build(...device.BuildOption) (*device.Program, error)
}

// Option changes what Check does.
type Option func(*settings)

type settings struct {
	inputs    device.Arrays
	ranges    map[string][2]float64
	seed      uint64
	tolerance *Tolerance
	schedules int
	simOnly   bool
	run       []device.Option
}

// Inputs gives some or all of the inputs. The others are random.
func Inputs(arrays device.Arrays) Option { return func(s *settings) { maps.Copy(s.inputs, arrays) } }

// Range makes a random input lie between two numbers. By default that is -1 to 1, or 0 to 100 for integers.
func Range(input string, low, high float64) Option {
	return func(s *settings) { s.ranges[input] = [2]float64{low, high} }
}

// Seed chooses other random inputs and other hostile schedules.
func Seed(seed uint64) Option { return func(s *settings) { s.seed = seed } }

// Within replaces the tolerance that Check would choose, for every output.
func Within(tolerance Tolerance) Option { return func(s *settings) { s.tolerance = &tolerance } }

// Schedules sets how many hostile schedules are tried. The default is 3.
func Schedules(n int) Option { return func(s *settings) { s.schedules = n } }

// SimOnly leaves out the run on TT-Metalium, which takes seconds. So does go test -short.
func SimOnly() Option { return func(s *settings) { s.simOnly = true } }

// RunWith adds options to every run.
func RunWith(options ...device.Option) Option {
	return func(s *settings) { s.run = append(s.run, options...) }
}

// Check builds a program, runs it, and ends the test unless its outputs are the reference's.
//
// The simulator runs it with unwritten memory and all padding but the inputs' poisoned, and then under hostile schedules, which must all give the
// same bits. If TT_METAL_HOME is set, so does TT-Metalium: on a card, or on ttsim, or else only as far as compiling.
// Check returns the simulator's result.
func Check(t testing.TB, p Builder, reference Reference, options ...Option) *device.Result {
	t.Helper()
	s := settings{inputs: device.Arrays{}, ranges: map[string][2]float64{}, schedules: 3}
	for _, option := range options {
		option(&s)
	}
	program := build(t, p)
	inputs, err := s.allInputs(program)
	if err != nil {
		t.Fatal(err)
	}
	c := check{settings: s, t: t, program: program, inputs: inputs, poisoned: append(slices.Clip(s.run), device.Poison(), device.PoisonPadding())}
	result := c.simulate("the simulator")
	c.want = c.expected(reference)
	c.compare("the simulator", result)
	for i := range uint64(max(s.schedules, 0)) {
		name := fmt.Sprint("hostile schedule ", s.seed+i+1)
		again := c.simulate(name, device.HostileSchedule(s.seed+i+1))
		for _, buffer := range mismatch.Buffers(program, launch.Output) {
			c.refuse(name+" changes the result", mismatch.Bits(buffer, again.Outputs[buffer.Name], result.Outputs[buffer.Name]))
		}
	}
	if !s.simOnly && !testing.Short() && os.Getenv("TT_METAL_HOME") != "" {
		c.onMetalium()
	}
	return result
}

func build(t testing.TB, p Builder) *device.Program {
	t.Helper()
	program, err := p.Build()
	if err != nil {
		t.Fatalf("the program does not build:\n%v", err)
	}
	return program
}

type check struct {
	settings
	t            testing.TB
	program      *device.Program
	inputs, want device.Arrays
	poisoned     []device.Option
}

func (c *check) simulate(name string, options ...device.Option) *device.Result {
	c.t.Helper()
	result, err := sim.Run(c.t.Context(), c.program, c.inputs, slices.Concat(c.poisoned, options)...)
	if err != nil {
		c.t.Fatalf("%s: %v", name, err)
	}
	return result
}

func (c *check) onMetalium() {
	c.t.Helper()
	if !metalium.CanRun(c.program.Chip()) {
		if _, err := metalium.Compile(c.t.Context(), c.program); err != nil {
			c.t.Fatal(err)
		}
		c.t.Logf("Metalium compiled the program, but has no card and no ttsim for %v to run it on", c.program.Chip().Arch())
		return
	}
	result, err := metalium.Run(c.t.Context(), c.program, c.inputs, c.run...)
	if err != nil {
		c.t.Fatal(err)
	}
	c.compare("Metalium", result)
}

// expected calls the reference, and makes sure that it leaves no output unchecked.
func (c *check) expected(reference Reference) device.Arrays {
	c.t.Helper()
	want := reference(c.inputs)
	var names []string
	for _, buffer := range mismatch.Buffers(c.program, launch.Output) {
		names = append(names, buffer.Name)
		if array, given := want[buffer.Name]; given && (!slices.Equal(array.Shape(), buffer.Shape) || array.Len() != buffer.Elements()) {
			c.t.Fatalf("the reference gives %q %d elements in shape %v, but its shape is %v", buffer.Name, array.Len(), array.Shape(), buffer.Shape)
		}
	}
	slices.Sort(names)
	if given := slices.Sorted(maps.Keys(want)); !slices.Equal(given, names) {
		c.t.Fatalf("the reference gives %q, but the program's outputs are %q", given, names)
	}
	return want
}

func (c *check) compare(name string, result *device.Result) {
	c.t.Helper()
	for _, buffer := range mismatch.Buffers(c.program, launch.Output) {
		tolerance, want := toleranceFor(c.program, buffer), c.want[buffer.Name]
		if c.tolerance != nil {
			tolerance = *c.tolerance
		}
		c.refuse(name+" differs from the reference", mismatch.Within(buffer, result.Outputs[buffer.Name], want, tolerance.slack(want)))
	}
}

func (c *check) refuse(what string, wrong *mismatch.Error) {
	c.t.Helper()
	if wrong != nil {
		c.t.Fatalf("%s:\n%v", what, wrong.Blame(c.t.Context(), c.program, c.inputs, c.poisoned...))
	}
}
