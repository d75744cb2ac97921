package dsl_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tilewright/tilewright/dsl"
)

var packageCounter int

func TestAssigningOutsideATracedBody(t *testing.T) {
	faultsAsMarked(t, reader(func(k *dsl.Kernel, _ *dsl.NoC) {
		n, offset, list, seen := 64, k.Int(0), []int{0}, map[int]bool{}
		var state struct{ page int }
		pointer := &n
		advance := func() {
			n += 2 // want outer-assignment
		}
		for i := range k.Range(4) {
			n /= 4                 // want outer-assignment
			offset = offset.Add(i) // want outer-assignment
			list[0]++              // want outer-assignment
			list = append(list, 1) // want outer-assignment
			copy(list[1:], list)   // want outer-assignment
			delete(seen, 1)        // want outer-assignment
			state.page = 1         // want outer-assignment
			*pointer = 3           // want outer-assignment
			packageCounter++       // want outer-assignment
			for n = range 2 {      // want outer-assignment
				advance()
			}
			inner := 0
			k.If(i.Eq(inner), func() {
				inner = 1 // want outer-assignment
			})
		}
		k.IfElse(k.CoreX().Eq(0), func() {}, func() {
			n-- // want outer-assignment
		})
		k.While(func() dsl.Cond {
			n++ // want outer-assignment
			return k.CoreX().Eq(1)
		}, func() {})
	}))
}

func TestLeavingATracedBody(t *testing.T) {
	early := len(t.Name()) > 0
	faultsAsMarked(t, reader(func(k *dsl.Kernel, noc *dsl.NoC) {
		for range k.Range(4) {
			if early {
				break // want early-exit
			}
		}
	rows:
		for range 2 {
			for range k.Range(4) {
				continue rows // want early-exit
			}
		}
		k.If(k.CoreX().Eq(0), func() {
			if early {
				return // want early-exit
			}
			noc.ReadBarrier()
		})
		for range k.Range(4) {
			if early {
				defer noc.ReadBarrier() // want early-exit
			}
		}
		k.Range(4)(func(dsl.Int) bool { return false }) // want early-exit
		for range k.Range(4) {
			if early {
				return // want early-exit
			}
		}
	}))
}

type stash struct{ value dsl.Int }

func (s *stash) keep(value dsl.Int) { s.value = value }

func TestValuesStayInTheirRegion(t *testing.T) {
	faultsAsMarked(t, reader(func(k *dsl.Kernel, _ *dsl.NoC) {
		var loop, branch stash
		for i := range k.Range(4) {
			loop.keep(i)
		}
		k.Int(loop.value) // want out-of-scope
		k.IfElse(k.CoreX().Eq(0), func() { branch.keep(k.CoreY().Add(1)) }, func() {
			branch.value.Add(1) // want out-of-scope
		})
	}))
}

func TestPlainGoInATracedBodyIsFine(t *testing.T) {
	p := reader(func(k *dsl.Kernel, noc *dsl.NoC) {
		n, total := 1, k.Var(0)
	pages:
		for i := range k.Range(4) {
			n := n
			n++
			for j := range 4 {
				if n += j; j == 2 {
					break
				}
			}
			twice := func(x dsl.Int) dsl.Int { return x.Mul(2) }
			total.Set(total.Get().Add(twice(i)))
			k.If(i.Eq(n), func() { defer noc.ReadBarrier() })
			for range 2 {
				continue pages
			}
		}
		k.Scope(func() { n++ })
	})
	_, err := p.Build()
	assert.NoError(t, err)
}

func TestTracedValuesCannotBeCompared(t *testing.T) {
	for _, of := range []reflect.Type{reflect.TypeFor[dsl.Int](), reflect.TypeFor[dsl.Cond](), reflect.TypeFor[dsl.Var](), reflect.TypeFor[dsl.Addr]()} {
		assert.False(t, of.Comparable(), of)
	}
}
