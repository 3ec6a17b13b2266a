package cond

// Compact frees all but some conditions and variables, and renumbers those in place and in their order.
// No place may be listed twice. It returns the old number of each variable that is left, by its new one.
func (t *Table) Compact(conds []*Cond, vars []*Var) (old []Var) {
	renamed, size := make([]Var, t.vars+1), 1
	mark := t.walk(0, func(n node) { renamed[n.variable], size = 1, size+1 })
	for _, c := range conds {
		mark(*c)
	}
	for _, v := range vars {
		renamed[*v] = 1
	}
	old = []Var{0}
	for v := Var(1); v <= t.vars; v++ {
		if renamed[v] != 0 {
			renamed[v], old = Var(len(old)), append(old, v)
		}
	}

	// The links are no longer needed, so each holds its node's new index.
	moved := func(c Cond) Cond { return Cond(t.links[c>>1].firstParent<<1) | c&1 }
	nodes := make([]node, 1, size)
	for i, n := range t.nodes {
		if t.seen[i] == t.visits {
			t.links[i].firstParent, nodes = uint32(len(nodes)), append(nodes, node{renamed[n.variable], moved(n.low), moved(n.high)})
		}
	}
	for _, c := range conds {
		*c = moved(*c)
	}
	for _, v := range vars {
		*v = renamed[*v]
	}
	t.vars = Var(len(old) - 1)
	t.restWith(nodes)
	return old
}
