package expr

import (
	"cmp"
	"slices"

	"github.com/tilewright/tilewright/chip"
)

// method is how a step is done.
type method uint8

const (
	load        method = iota // from a CB
	copySlot                  // ahead of a step that would overwrite a value that is still needed
	onVector                  // the SFPU, on slots
	onMatrix                  // the matrix unit, on two CBs
	reusingSlot               // the matrix unit, on a slot and a CB
)

// place is where a value is: a register, which stands for a slot for each result, or else a slot of the caller's.
type place struct {
	register int
	callers  *Expr
}

type step struct {
	*Expr
	method method
	in     []place
	out    place
}

// plan is an expression as steps on registers. The result ends in register 0.
type plan struct {
	steps     []step
	registers int
}

type planner struct {
	plan
	Engine
	uses    map[*Expr]int // that are yet to come
	needs   map[*Expr]int
	placed  map[*Expr]place
	live    []bool
	replace func(*Expr) bool // whether a leaf is in the very slots that the result goes to
}

func (e Engine) plan(root *Expr, replace func(*Expr) bool) plan {
	p := planner{Engine: e, uses: map[*Expr]int{}, needs: map[*Expr]int{}, placed: map[*Expr]place{}, live: []bool{false}, replace: replace}
	p.count(root)
	if result := p.value(root); result != (place{}) {
		p.steps = append(p.steps, step{Expr: root, method: copySlot, in: []place{result}})
	}
	p.registers = len(p.live)
	return p.plan
}

// inResult stands for all the leaves that the result replaces, so that their uses are counted together.
var inResult = &Expr{kind: inSlot}

func (p *planner) key(x *Expr) *Expr {
	if x.kind == inSlot && p.replace(x) {
		return inResult
	}
	return x
}

func (p *planner) count(x *Expr) {
	if x = p.key(x); x == inResult {
		p.placed[x], p.live[0] = place{}, true
	}
	if p.uses[x]++; p.uses[x] == 1 {
		for _, input := range x.inputs {
			p.count(input)
		}
	}
}

// feedsMatrix reports whether the matrix unit can take a leaf as it is, without losing bits.
func feedsMatrix(x *Expr) bool {
	return x.kind == inCB && !x.format.IsInteger() && x.format != chip.F32
}

// methodOf prefers the matrix unit, which is faster and needs fewer slots, unless DST would hold more bits than it gives.
func (p *planner) methodOf(x *Expr) method {
	if x.kind == inCB {
		return load
	}
	if x.kind == converted || p.VectorOnly || matrixOps[x.function.Name] == nil {
		return onVector
	}
	a, b := x.inputs[0], x.inputs[1]
	exact := x.function.Name == "Mul" && a.format != chip.F16 && b.format != chip.F16
	switch {
	case p.Spec.WideDST && !exact:
	case feedsMatrix(a) && feedsMatrix(b) && (a.broadcast == "" || b.broadcast == "" && commutes(x.function)):
		return onMatrix
	case !p.Spec.WideDST && streamed(x) >= 0:
		return reusingSlot
	}
	return onVector
}

// streamed is the input of a binary op that can come straight from its CB, or -1.
func streamed(x *Expr) int {
	return slices.IndexFunc(x.inputs, func(input *Expr) bool { return feedsMatrix(input) && input.broadcast == "" })
}

// inSlots are the inputs that must be in DST for a step.
func (p *planner) inSlots(x *Expr) []*Expr {
	switch p.methodOf(x) {
	case onVector:
		return x.inputs
	case reusingSlot:
		return x.inputs[1-streamed(x):][:1]
	}
	return nil
}

// need is how many registers an expression takes if the neediest input of each step goes first.
func (p *planner) need(x *Expr) int {
	if x.kind == inSlot {
		return 0
	}
	if p.needs[x] == 0 {
		need := 1
		for i, input := range p.neediestFirst(p.inSlots(x)) {
			need = max(need, i+p.need(input))
		}
		p.needs[x] = need
	}
	return p.needs[x]
}

func (p *planner) neediestFirst(inputs []*Expr) []*Expr {
	return slices.SortedStableFunc(slices.Values(inputs), func(a, b *Expr) int { return cmp.Compare(p.need(b), p.need(a)) })
}

func (p *planner) value(x *Expr) place {
	if at, done := p.placed[p.key(x)]; done {
		return at
	}
	if x.kind == inSlot {
		return place{callers: x}
	}
	s, inputs := step{Expr: x, method: p.methodOf(x)}, p.inSlots(x)
	places := map[*Expr]place{}
	for _, input := range p.neediestFirst(inputs) {
		if _, twice := places[input]; !twice {
			places[input] = p.value(input)
		}
	}
	for _, input := range inputs {
		s.in = append(s.in, places[input])
		p.consume(input, places[input])
	}
	inPlace := s.method == reusingSlot || s.method == onVector && (x.kind == converted || x.function.InPlace)
	if inPlace && s.in[0].callers == nil && !p.live[s.in[0].register] {
		s.out = s.in[0]
		p.live[s.out.register] = true
	} else if s.out = p.allocate(); inPlace {
		p.steps = append(p.steps, step{Expr: x, method: copySlot, in: s.in, out: s.out})
		s.in = []place{s.out}
	}
	p.steps = append(p.steps, s)
	if x.kind != inCB { // loading again is cheaper than holding a slot
		p.placed[x] = s.out
	}
	return s.out
}

func (p *planner) consume(x *Expr, at place) {
	x = p.key(x)
	if p.uses[x]--; at.callers == nil && (x.kind == inCB || p.uses[x] == 0) {
		p.live[at.register] = false
	}
}

func (p *planner) allocate() place {
	register := slices.Index(p.live, false)
	if register < 0 {
		register, p.live = len(p.live), append(p.live, false)
	}
	p.live[register] = true
	return place{register: register}
}
