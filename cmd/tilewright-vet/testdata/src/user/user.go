package user

import "github.com/tilewright/tilewright/dsl"

type other struct{}

func (other) If(func()) {}

func kernel(k *dsl.Kernel, c dsl.Cond) {
	n := 0
	for range k.Range(4) {
		k.If(c, func() {
			n++ // want "n is from outside"
		})
		break // want "break would leave"
	}
	loop := k.Range(2)
	for range loop {
		n /= 4 // want "n is from outside"
	}
	step := func() {
		n-- // want "n is from outside"
	}
	k.While(func() dsl.Cond { return c }, step)

	for range 4 {
		n++
	}
	k.Scope(func() { n++ })
	other{}.If(func() { n++ })
}
