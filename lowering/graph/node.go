package graph

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/lowering/expr"
)

type kind uint8

const (
	// These need no launch.
	input    kind = iota
	constant      // has values
	scalar        // has one value everywhere
	position      // is everywhere in a tile the place of the tile's first element along an axis

	// These get a launch only if they are kept.
	view   // takes each element from its argument, at the place that locate gives
	joined // its arguments, end to end along an axis

	// These are computed.
	mapped     // a function of its arguments' elements; all have its shape
	reduced    // the sum or maximum of its argument along an axis
	product    // of two arguments with the same batches
	attention  // of queries, keys, values and maybe a mask, all with the same batches
	embedding  // for a row of indices in each batch, those rows of a table
	transposed // its argument with each tile's rows as columns
)

// node is a tensor, and how it comes from others.
type node struct {
	kind   kind
	id     int // higher than its arguments'
	name   string
	pos    diag.Pos
	shape  shape
	format chip.Format
	args   []*node

	kept     bool // it is stored, and all its users read it from there
	clean    bool // it is stored with zeros as padding; any other padding may hold anything
	unshared bool // its group is not to be merged with another

	declared ttir.Shape // of an input
	values   []float64
	value    float64 // of a scalar; attention's scale
	axis     int

	locate func(place) place
	role   viewRole

	function function
	costly   bool  // the function is worth holding the results of
	summary  *node // a reduction that it is a function of, if any
	plain    bool  // it is made of inputs and constants by elementwise functions and broadcasts alone

	isMax      bool // of a reduction
	transposeB bool // of a product: its second argument has a row for each column of the result
	causal     bool
}

// viewRole marks the views that get special treatment.
type viewRole uint8

const (
	anyView viewRole = iota
	reshapes
	spreads // broadcasts
	swaps   // the last two axes
	windows // of a convolution or pooling: many times larger than its source, so never to be stored
)

type function func(args ...*expr.Expr) *expr.Expr

func (n *node) isComputed() bool { return n.kind >= mapped }

func (n *node) isView() bool { return n.kind == view || n.kind == joined }

// isNumber reports whether an expression can have the node without reading a tile.
func (n *node) isNumber() bool { return n.kind == scalar || n.kind == position }

// isLaunched reports whether the node is in a group.
func (n *node) isLaunched() bool { return n.isComputed() || n.isView() && n.kept }

// sources visits the stored nodes that reading a node reads.
func (n *node) sources(visit func(*node)) {
	if !n.isView() || n.kept {
		visit(n)
		return
	}
	for _, arg := range n.args {
		arg.sources(visit)
	}
}

// net is a graph as nodes.
type net struct {
	nodes   []*node
	outputs []output

	name string   // given to each new node
	pos  diag.Pos // likewise
}

type output struct {
	*node
	name     string
	declared ttir.Shape
}

func (t *net) add(n node) *node {
	n.id, n.pos = len(t.nodes), t.pos
	if n.name == "" {
		n.name = t.name
	}
	t.nodes = append(t.nodes, &n)
	return &n
}

func (t *net) scalar(value float64, format chip.Format, s shape) *node {
	return t.add(node{kind: scalar, value: value, format: format, shape: s, plain: true})
}

func (t *net) constant(values []float64, format chip.Format, s shape) *node {
	return t.add(node{kind: constant, values: values, format: format, shape: s, plain: true, clean: true})
}

// live lists the nodes that the outputs need, in order, and the users of each.
func (t *net) live() (nodes []*node, users map[*node][]*node) {
	users = map[*node][]*node{}
	for _, out := range t.outputs {
		users[out.node] = nil
	}
	for _, n := range slices.Backward(t.nodes) {
		if _, needed := users[n]; needed {
			nodes = append(nodes, n)
			for _, arg := range n.args {
				users[arg] = append(users[arg], n)
			}
		}
	}
	slices.Reverse(nodes)
	return nodes, users
}

func (t *net) isOutput(n *node) bool {
	return slices.ContainsFunc(t.outputs, func(out output) bool { return out.node == n })
}
