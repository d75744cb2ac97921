package dsl

import (
	"math"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
)

type param struct {
	program *Program
	index   int
}

// IntParam is an integer that each run may choose, with device.Param.
type IntParam struct{ param }

// FloatParam is a floating-point number that each run may choose, with device.Param.
type FloatParam struct{ param }

// IntParam declares a parameter. Build proves the program for the default. If the parameter steers loops,
// branches, counts or addresses, a run that gives another value proves it for that value before it starts.
func (p *Program) IntParam(name string, byDefault int) IntParam {
	p = p.use()
	if byDefault != int(int32(byDefault)) {
		p.faults.Addf(diag.BadDeclaration, caller(), "parameter %q cannot be %d: it is a signed 32-bit integer", name, byDefault)
	}
	return IntParam{p.param(launch.Param{Name: name, Bits: int(int32(byDefault))})}
}

// FloatParam declares a parameter.
func (p *Program) FloatParam(name string, byDefault float32) FloatParam {
	return FloatParam{p.use().param(launch.Param{Name: name, Float: true, Bits: int(int32(math.Float32bits(byDefault)))})}
}

func (p *Program) param(spec launch.Param) param {
	spec.Pos = caller()
	return param{p, p.b.AddParam(spec)}
}

// Float is a 32-bit floating-point number that the device is given. Compute ops take it as a scalar operand.
type Float struct{ traced }

// Param is the value of a parameter in this run.
func (k *Kernel) Param(p IntParam) Int { return Int{k.param(p.param)} }

// Float is the value of a parameter in this run.
func (k *Kernel) Float(p FloatParam) Float { return Float{k.param(p.param)} }

func (k *Kernel) param(p param) traced {
	k = k.use()
	if !k.owns("parameter", launchOf{p.program, k.launch}) {
		return k.wrap(k.b.Const(0))
	}
	return k.wrap(k.b.Param(p.index))
}
