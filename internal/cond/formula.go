package cond

// Formula is a condition that needs no table, over the few variables that were left open when it was extracted.
// Its zero value is false.
type Formula struct {
	nodes []node
	root  Cond
}

// Extract copies c with most variables fixed. open says which stay, and value gives the others.
func (t *Table) Extract(c Cond, open func(Var) bool, value func(Var) bool) Formula {
	f := Formula{nodes: make([]node, 1)}
	done, made := map[Cond]Cond{}, map[node]Cond{}
	add := func(n node) Cond { // With most variables fixed, many of the rest no longer matter.
		if n.low == n.high {
			return n.low
		}
		if made[n] == False {
			made[n], f.nodes = Cond(len(f.nodes)<<1), append(f.nodes, n)
		}
		return made[n]
	}
	var extract func(Cond) Cond
	extract = func(c Cond) Cond {
		for c > True && !open(t.top(c)) {
			c = t.branch(c, value(t.top(c)))
		}
		if c <= True {
			return c
		}
		own, known := done[c]
		if !known {
			low, high := extract(t.branch(c, false)), extract(t.branch(c, true))
			own = add(node{t.top(c), low, high})
			done[c] = own
		}
		return own
	}
	f.root = extract(c)
	return f
}

// Holds evaluates the formula.
func (f Formula) Holds(value func(Var) bool) bool {
	c := f.root
	for c > True {
		if n := f.nodes[c>>1]; value(n.variable) {
			c = n.high
		} else {
			c = n.low
		}
	}
	return c == True
}

// Holds evaluates c.
func (t *Table) Holds(c Cond, value func(Var) bool) bool {
	for c > True {
		c = t.branch(c, value(t.top(c)))
	}
	return c == True
}

// Example lists the variables that are true in one way for c to hold. All others are false. c must not be False.
func (t *Table) Example(c Cond) map[Var]bool {
	example := map[Var]bool{}
	for c > True {
		v := t.top(c)
		if t.branch(c, false) == False {
			example[v] = true
		}
		c = t.branch(c, example[v])
	}
	return example
}

// Variable is the variable that c asks first. For a literal, it is the only one.
func (t *Table) Variable(c Cond) Var { return t.top(c) }

func (t *Table) branch(c Cond, value bool) Cond {
	low, high := t.split(c, t.top(c))
	if value {
		return high
	}
	return low
}
