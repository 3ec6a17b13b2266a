// What the miss itself changes is no input.

package owncounter

import "strconv"

type Names struct {
	next int
	name string
}

func (n *Names) Name() string {
	if n.name == "" {
		n.next++
		n.name = strconv.Itoa(n.next)
	}
	return n.name
}

func (n *Names) Skip() { n.next++ }
