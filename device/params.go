package device

import (
	"maps"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/run"
	"github.com/tilewright/tilewright/verify"
)

// Params are values for a program's parameters, by name. That of an integer parameter must be a whole number.
type Params map[string]float64

// Param gives a parameter a value for one run. See [Program.WithParams].
func Param[T Element](name string, value T) Option {
	return func(s *run.Settings) { s.Params = lo.Assign(s.Params, Params{name: float64(value)}) }
}

// Params are the program's parameters, with the values that a run has unless it gives others.
func (p *Program) Params() Params {
	return lo.Associate(p.code.Plan.Params, func(param launch.Param) (string, float64) {
		if param.Float {
			return param.Name, float64(math.Float32frombits(uint32(param.Bits)))
		}
		return param.Name, float64(param.Bits)
	})
}

// WithParams is the same code with other values for some parameters: nothing is lowered again, nor compiled again by Metalium.
// A new value that steers the program is proved, as Build proved the old one. Its error is a diag.List.
func (p *Program) WithParams(values Params) (*Program, error) {
	return p.WithParamsAt(values, diag.Caller("github.com/tilewright/tilewright/device"))
}

// WithParamsAt is WithParams for back ends, which know where their caller gave the values.
func (p *Program) WithParamsAt(values Params, pos diag.Pos) (*Program, error) {
	if p.Code() == nil {
		return nil, diag.List{diag.New(diag.BadOperand, pos, "the program is not one that Build returned")}
	}
	if len(values) == 0 {
		return p, nil
	}
	program, steered := *p.code.Plan.Program, false
	program.Params = slices.Clone(program.Params)
	var faults diag.List
	for _, name := range slices.Sorted(maps.Keys(values)) {
		index := slices.IndexFunc(program.Params, func(param launch.Param) bool { return param.Name == name })
		if index < 0 {
			faults.Addf(diag.BadOperand, pos, "the program has no parameter %q: it has %q", name, slices.Sorted(maps.Keys(p.Params())))
			continue
		}
		param := &program.Params[index]
		bits, fits := bitsOf(values[name], param.Float)
		if !fits {
			faults.Addf(diag.BadOperand, pos, "parameter %q is %s, so it cannot be %v", name, lo.Ternary(param.Float, "a float32", "an int32"), values[name]).
				WithNote(param.Pos, "declared here")
		}
		steered = steered || bits != param.Bits && verify.Steers(p.code.Plan, index)
		param.Bits = bits
	}
	if len(faults) > 0 {
		return nil, faults
	}
	module, bound := *p.module, *p
	module.Attrs = slices.Clone(module.Attrs)
	module.Attrs.Set(launch.ProgramAttr, &program)
	bound.module = &module
	if faults = bound.compile(bound.module); steered && faults.Err() == nil {
		bound.proof, faults = verify.Prove(bound.code, p.proving)
		bound.warnings = slices.Concat(faults, verify.CodeSize(bound.code.Plan))
	}
	if faults.Err() == nil {
		return &bound, nil
	}
	for _, fault := range faults {
		fault.WithNote(pos, "with the parameters %v, given here", map[string]float64(values))
	}
	return nil, faults
}

func bitsOf(value float64, float bool) (bits int, fits bool) {
	if float {
		return int(int32(math.Float32bits(float32(value)))), math.IsInf(value, 0) || !math.IsInf(float64(float32(value)), 0)
	}
	return int(value), value == math.Trunc(value) && math.MinInt32 <= value && value <= math.MaxInt32
}
