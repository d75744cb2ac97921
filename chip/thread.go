package chip

import "strings"

// Thread is a set of a core's five processors.
type Thread uint8

// A reader or a writer kernel has a processor to itself. A compute kernel runs on three at once.
const (
	Reader Thread = 1 << iota
	Writer
	Unpack
	Math
	Pack

	Movers  = Reader | Writer
	Compute = Unpack | Math | Pack
)

func (t Thread) String() string {
	switch t {
	case Movers:
		return "data-movement"
	case Compute:
		return "compute"
	}
	var names []string
	for i, name := range [...]string{"reader", "writer", "unpack", "math", "pack"} {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}

// Fidelity is the number of phases in which the matrix unit multiplies. Each adds mantissa bits.
type Fidelity int

// The four fidelities.
const (
	LoFi Fidelity = iota + 1
	HiFi2
	HiFi3
	HiFi4
)
