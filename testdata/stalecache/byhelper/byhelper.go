// The getter has a helper build the cache, which is a set of the inputs.

package byhelper

type Tags struct {
	list  []string
	set   map[string]bool
	dirty bool
}

func (t *Tags) rebuild() {
	set := map[string]bool{}
	for _, tag := range t.list {
		set[tag] = true
	}
	t.set, t.dirty = set, false
}

func (t *Tags) Set() map[string]bool {
	if t.dirty {
		t.rebuild()
	}
	return t.set
}

func (t *Tags) Add(tag string) { t.list = append(t.list, tag) } // want `stale value`
