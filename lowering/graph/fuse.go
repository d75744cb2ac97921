package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

// maxMembers keeps a compute kernel's code within its processors' memory.
const maxMembers = 32

// group is the nodes that one launch computes. Each has the group's shape, or is thin: that shape reduced along the group's axis.
type group struct {
	members []*node // in order
	stored  []*node // the members that something outside the group needs
	shape   shape
	axis    int
	merged  bool
}

func (g *group) has(n *node) bool { return slices.Contains(g.members, n) }

// anchor is the member that decides the group's template.
func (g *group) anchor() *node {
	return lo.MaxBy(g.members, func(a, b *node) bool { return a.kind >= b.kind })
}

func (g *group) name() string { return g.anchor().name }

// isOpen reports whether the group's template can take elementwise functions, and there is room for so many.
func (g *group) isOpen(more int) bool {
	kind := g.anchor().kind
	return mapped <= kind && kind <= product && len(g.members)+more <= maxMembers
}

// use is a way in which a group needs a node.
type use struct {
	*group
	fusible bool  // the user could take the node from DST or a CB
	spread  *node // the broadcast that it comes through, if any
}

// eachUse visits what a member needs that has been or will be launched or given.
func (g *group) eachUse(member *node, visit func(*node, use)) {
	for _, arg := range member.args {
		switch takesTiles := member.kind == mapped || member.kind == reduced; {
		case takesTiles && arg.isComputed():
			visit(arg, use{g, true, nil})
		case takesTiles && arg.role == spreads && !arg.kept && arg.args[0].isComputed():
			visit(arg.args[0], use{g, true, arg})
		default:
			arg.sources(func(source *node) { visit(source, use{group: g}) })
		}
	}
}

// fuse gathers a net's nodes into groups, in an order that they can run in. From the outputs back, a node joins
// its users if they are all in one group that can take it. Then groups that read the same tensors are merged.
func fuse(net *net) []*group {
	nodes, _ := net.live()
	var groups []*group
	uses := map[*node][]use{}
	for _, n := range slices.Backward(nodes) {
		if !n.isLaunched() {
			continue
		}
		g, joins := joinable(n, uses[n])
		if !joins {
			g = &group{shape: n.shape, axis: noAxis}
			groups = append(groups, g)
		}
		if g.members = slices.Insert(g.members, 0, n); n.kind == reduced {
			g.shape, g.axis = n.args[0].shape, n.axis
		} else if slices.ContainsFunc(uses[n], func(u use) bool { return joins && u.spread != nil }) {
			g.axis = n.summary.axis
		}
		g.eachUse(n, func(needed *node, u use) { uses[needed] = append(uses[needed], u) })
	}
	slices.Reverse(groups)
	groups = merge(groups)
	markStored(net, groups)
	return groups
}

func joinable(n *node, uses []use) (*group, bool) {
	if len(uses) == 0 || n.kept {
		return nil, false
	}
	g := uses[0].group
	if !g.isOpen(1) || !lo.EveryBy(uses, func(u use) bool { return u.group == g && u.fusible && g.canSpread(n, u.spread) }) {
		return nil, false
	}
	isPlain := g.axis == noAxis && g.anchor().kind == mapped && g.shape == n.shape
	switch n.kind {
	case reduced:
		return g, isPlain || g.anchor().kind != product && g.shape == n.args[0].shape && (g.axis == n.axis || g.axis == noAxis)
	case product:
		return g, isPlain
	}
	return g, n.kind == mapped
}

// canSpread reports whether the group can broadcast a member: only what a reduction along its own lines gives.
func (g *group) canSpread(n, spread *node) bool {
	if spread == nil {
		return true
	}
	s := n.summary
	return s != nil && s.shape == n.shape && s.args[0].shape == g.shape && spread.shape == g.shape &&
		(g.axis == s.axis || g.axis == noAxis) && g.anchor().kind != product
}

// merge moves each group into an earlier one, if that spares reading something again.
func merge(groups []*group) (merged []*group) {
	for _, g := range groups {
		uses := map[*node][]use{}
		for _, member := range g.members {
			g.eachUse(member, func(n *node, u use) {
				if !g.has(n) && !n.isNumber() {
					uses[n] = append(uses[n], u)
				}
			})
		}
		if host := g.host(merged, uses); host != nil {
			host.members = slices.SortedFunc(slices.Values(slices.Concat(host.members, g.members)), func(a, b *node) int { return a.id - b.id })
			host.axis, host.merged = max(host.axis, g.axis), true
		} else {
			merged = append(merged, g)
		}
	}
	return merged
}

// host is an earlier group that g can move into. It looks back only as far as the last one whose results g uses.
func (g *group) host(earlier []*group, uses map[*node][]use) *group {
	if !g.isOpen(0) || g.anchor().kind == product {
		return nil
	}
	for _, host := range slices.Backward(earlier) {
		feeds, shares, fits := false, false, host.canHost(g)
		for _, member := range host.members {
			for _, u := range uses[member] {
				feeds, fits = true, fits && !member.kept && u.fusible && host.canSpread(member, u.spread) && (u.spread != nil || member.shape == g.shape)
			}
			host.eachUse(member, func(n *node, _ use) { shares = shares || uses[n] != nil && n.shape.count() >= g.shape.count()/2 })
		}
		if fits && (feeds || shares) {
			return host
		}
		if feeds {
			break
		}
	}
	return nil
}

func (g *group) canHost(other *group) bool {
	isApart := func(n *node) bool { return n.unshared || n.format == chip.F16 }
	sameLines := g.axis == other.axis || other.axis == noAxis || g.axis == noAxis && g.anchor().kind != product
	return g.isOpen(len(other.members)) && g.shape == other.shape && sameLines &&
		!slices.ContainsFunc(g.members, isApart) && !slices.ContainsFunc(other.members, isApart)
}

func markStored(net *net, groups []*group) {
	needed := map[*node]bool{}
	for _, g := range slices.Backward(groups) {
		for _, member := range g.members {
			if needed[member] || net.isOutput(member) {
				g.stored = append(g.stored, member)
			}
		}
		for _, member := range g.members {
			g.eachUse(member, func(n *node, _ use) { needed[n] = true })
		}
	}
}

// split has the group come out smaller the next time that its net is fused. It reports false if it cannot.
func (g *group) split() bool {
	if g.merged {
		for _, member := range g.members {
			member.unshared = true
		}
		return true
	}
	if len(g.members) > 1 {
		g.members[(len(g.members)-1)/2].kept = true
	}
	return len(g.members) > 1
}
