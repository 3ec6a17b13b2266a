package fixes

import (
	"strconv"
	"sync"
	"sync/atomic"
)

type Atlas struct {
	mu      sync.Mutex
	names   []string
	index   map[string]int
	ready   bool
	current atomic.Pointer[map[string]int]
	nodes   sync.Map
	size    func(string) int
	sizes   map[string]int
	ranks   map[string]int
}

type Node struct{ Parent *Node }

var sorted []string

func (a *Atlas) Index() (map[string]int, error) {
	if a.sizes == nil {
		a.sizes = make(map[string]int, len(a.names)) // fix: publish-last
		for _, name := range a.names {
			n, err := strconv.Atoi(name)
			if err != nil {
				return nil, err
			}
			a.sizes[name] = n // other
		} // all sized
	}
	return a.sizes, nil
}

func Sorted(newSorted []string) []string {
	if sorted == nil {
		sorted = []string{}                   // fix: publish-last
		sorted = append(sorted, newSorted...) // other
	}
	return sorted
}

func (a *Atlas) Current() map[string]int {
	if m := a.current.Load(); m != nil {
		return *m
	}
	m := map[string]int{}
	a.current.Store(&m) // fix: publish-last
	for i, name := range a.names {
		m[name] = i // other
	}
	return m
}

func (a *Atlas) Recurses(name string) *Node {
	if n, ok := a.nodes.Load(name); ok {
		return n.(*Node)
	}
	n := &Node{}
	a.nodes.Store(name, n)    // refuse: publish-last
	n.Parent = a.parent(name) // other
	return n
}

func (a *Atlas) parent(name string) *Node { return a.Recurses(name[1:]) }

func (a *Atlas) UnlocksBetween() {
	a.mu.Lock()
	a.index = map[string]int{} // refuse: publish-last
	a.mu.Unlock()
	a.index["x"] = 1 // other
}

func (a *Atlas) RaisesFlagBetween() {
	a.index = map[string]int{} // refuse: publish-last
	a.ready = true
	a.index["x"] = 1 // other
}

func (a *Atlas) SucceedsEarly() error {
	a.index = map[string]int{} // refuse: publish-last
	if a.names == nil {
		return nil
	}
	a.index["x"] = 1 // other
	return nil
}

func (a *Atlas) HandsItselfOn(count func(*Atlas) int) {
	a.index = map[string]int{} // refuse: publish-last
	a.index["x"] = count(a)    // other
}

func (a *Atlas) FillsOutsideTheBlock() {
	if a.index == nil {
		a.index = map[string]int{} // refuse: publish-last
	}
	a.index["x"] = 1 // other
}

func (a *Atlas) CallsItsUsers() {
	a.index = map[string]int{} // refuse: publish-last
	a.index["x"] = a.size("x") // other
}

func (a *Atlas) raise() int { a.ready = true; return 1 }

func (a *Atlas) RaisesFlagInHelper() {
	a.index = map[string]int{} // refuse: publish-last
	a.index["x"] = a.raise()   // other
}

func (a *Atlas) MovesKey(n *Named) {
	entry := &Node{}
	a.nodes.Store(n.name, entry) // refuse: publish-last
	entry.Parent = n.rename()    // other
}

type Named struct{ name string }

func (n *Named) rename() *Node { n.name += "'"; return nil }

func (a *Atlas) rank() error {
	a.ranks = map[string]int{} // refuse: publish-last
	n, err := strconv.Atoi(a.names[0])
	if err != nil {
		return err
	}
	a.ranks["first"] = n // other
	return nil
}

func (a *Atlas) GoesOnAfterFailure() {
	_ = a.rank()
	a.ranks["last"] = 0
}

var limits atomic.Value

func StoresCopy() {
	var l [2]int
	limits.Store(l) // refuse: publish-last
	l[0] = 1        // other
}
