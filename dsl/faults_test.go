package dsl_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
)

// faultsAsMarked builds the programs. Their faults must be just those that the calling test marks
// on its own lines, in comments of the form "// want rule".
func faultsAsMarked(t *testing.T, programs ...*dsl.Program) {
	t.Helper()
	_, path, line, _ := runtime.Caller(1)
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, nil, parser.ParseComments)
	require.NoError(t, err)
	lineOf := func(pos token.Pos) int { return positions.Position(pos).Line }

	var test ast.Decl
	for _, decl := range file.Decls {
		if lineOf(decl.Pos()) <= line {
			test = decl
		}
	}
	var want, got []string
	for _, comment := range file.Comments {
		if rule, ok := strings.CutPrefix(strings.TrimSpace(comment.Text()), "want "); ok && test.Pos() < comment.Pos() && comment.Pos() < test.End() {
			want = append(want, fmt.Sprintf("%s:%d %s", path, lineOf(comment.Pos()), rule))
		}
	}
	var all diag.List
	for _, p := range programs {
		if _, err := p.Build(); err != nil {
			var faults diag.List
			require.ErrorAs(t, err, &faults)
			all = append(all, faults...)
		}
	}
	for _, fault := range all {
		if fault.Severity == diag.Error {
			got = append(got, fmt.Sprintf("%v %s", fault.Pos, fault.Rule))
		}
	}
	assert.ElementsMatch(t, want, got, "%v", all)
}

// reader is a program of one core whose only kernel is a reader.
func reader(body func(*dsl.Kernel, *dsl.NoC)) *dsl.Program {
	p := dsl.NewProgram("test", dsl.Wormhole)
	cores := p.On(dsl.Core(0, 0))
	cores.CB(0, dsl.BF16, 2)
	cores.Reader(body)
	return p
}

func TestBadOperands(t *testing.T) {
	faultsAsMarked(t, reader(func(k *dsl.Kernel, noc *dsl.NoC) {
		k.Int(1.5)                                        // want bad-operand
		k.Int("1")                                        // want bad-operand
		k.Int(nil)                                        // want bad-operand
		k.Int(int64(1) << 32)                             // want bad-operand
		k.Int(k.Int(1).Eq(1))                             // want bad-operand
		k.Int(k.Var(1))                                   // want bad-operand
		k.Int(k.CB(0))                                    // want bad-operand
		k.Int(dsl.Int{})                                  // want bad-operand
		k.If(dsl.Cond{}, func() {})                       // want bad-operand
		k.If(k.Int(1).Eq(1), nil)                         // want bad-operand
		k.While(nil, func() {})                           // want bad-operand
		k.Scope(nil)                                      // want bad-operand
		k.Addr(dsl.Scratch{})                             // want bad-operand
		noc.SemaphoreSet(dsl.Semaphore{}, 1)              // want bad-operand
		noc.ReadTile(dsl.Buffer{}, 0, k.CB(0).WritePtr()) // want bad-operand
		k.CB(7).ReserveBack(1).PushBack(1)                // want undeclared
		k.Int(uint8(3)).Add(uint32(1 << 31)).Add(int64(-5))
	}))
}

func TestZeroHandles(t *testing.T) {
	var kernel *dsl.Kernel
	var noc *dsl.NoC
	var dst *dsl.DST
	var cores *dsl.Cores
	faultsAsMarked(t,
		reader(func(*dsl.Kernel, *dsl.NoC) { kernel.CB(0) }),            // want bad-operand
		reader(func(*dsl.Kernel, *dsl.NoC) { noc.ReadBarrier() }),       // want bad-operand
		reader(func(*dsl.Kernel, *dsl.NoC) { dst.Acquire() }),           // want bad-operand
		reader(func(*dsl.Kernel, *dsl.NoC) { cores.Split(1) }),          // want bad-operand
		reader(func(*dsl.Kernel, *dsl.NoC) { dsl.CB{}.PushBack(1) }),    // want bad-operand
		reader(func(*dsl.Kernel, *dsl.NoC) { dsl.Int{}.Add(1) }),        // want bad-operand
		reader(func(*dsl.Kernel, *dsl.NoC) { dsl.Var{}.Set(1) }),        // want bad-operand
		reader(func(*dsl.Kernel, *dsl.NoC) { dsl.Addr{}.Add(1) }),       // want bad-operand
		reader(func(*dsl.Kernel, *dsl.NoC) { new(dsl.Kernel).CoreX() }), // want bad-operand
	)
	for _, p := range []*dsl.Program{nil, {}} {
		p.On(dsl.Core(0, 0)).CB(0, dsl.BF16, 1)
		_, err := p.Build()
		assert.ErrorContains(t, err, "dsl.NewProgram")
	}
}

func TestBadDeclarations(t *testing.T) {
	p := dsl.NewProgram("test", dsl.Wormhole)
	p.Input("negative", dsl.BF16, -1, 32) // want bad-declaration
	p.Input("format", 0, 32, 32)          // want bad-declaration
	p.Input("twice", dsl.BF16, 32, 32)
	p.Input("twice", dsl.BF16, 32, 32)      // want bad-declaration
	p.On(dsl.Core(8, 0)).CB(0, dsl.BF16, 1) // want off-grid
	cores := p.On(dsl.Core(0, 0))
	cores.Split(-1)   // want bad-operand
	cores.Writer(nil) // want bad-operand
	cores.Reader(func(*dsl.Kernel, *dsl.NoC) {
		cores.Compute(func(*dsl.Kernel, *dsl.DST) {}) // want bad-declaration
	})
	faultsAsMarked(t, p, dsl.NewProgram("test", 0)) // want bad-declaration
}

func TestValuesStayInTheirKernel(t *testing.T) {
	other := dsl.NewProgram("other", dsl.Wormhole)
	buffer, semaphore := other.Input("a", dsl.BF16, 32, 32), other.On(dsl.Core(0, 0)).NewSemaphore(0)
	var ended *dsl.Kernel
	var x dsl.Int
	p := reader(func(k *dsl.Kernel, _ *dsl.NoC) { ended, x = k, k.CoreX() })
	earlier := p.On(dsl.Core(0, 0)).Split(4)
	p.NextLaunch("second")
	cores := p.On(dsl.Core(0, 0))
	scratch := cores.Scratch(2048)
	cores.Writer(func(k *dsl.Kernel, noc *dsl.NoC) {
		k.Int(x)                                 // want foreign-value
		noc.ReadTile(buffer, 0, k.Addr(scratch)) // want foreign-value
		noc.SemaphoreSet(semaphore, 1)           // want foreign-value
		for range k.Each(earlier) {              // want foreign-value
			noc.ReadBarrier()
		}
		ended.CoreX() // want foreign-value
	})
	ended.CoreY() // want foreign-value
	faultsAsMarked(t, p)
}

func TestUsersPanicIsTheirOwn(t *testing.T) {
	assert.PanicsWithValue(t, "mine", func() { reader(func(*dsl.Kernel, *dsl.NoC) { panic("mine") }) })
}
