package fixes

import "sync"

type Route struct {
	mu, labelMu sync.RWMutex
	stops       map[string]int
	legs        map[string]int
	title, name string
	label       string
	measured    bool
}

func (r *Route) Remove(stop string) {
	r.mu.Lock()
	delete(r.stops, stop) // fix: reset-derived legs=clear measured=false
	r.mu.Unlock()
}

func (r *Route) Rename(name string) { r.name = name } // fix: reset-derived title=""

func (r *Route) Label() string {
	r.labelMu.Lock()
	defer r.labelMu.Unlock()
	if r.label == "" {
		r.label = "to " + r.name
	}
	return r.label
}

func (r *Route) UnderAnotherLock(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.name = name // refuse: reset-derived label=""
}

func (r *Route) ReturnsOldTitle(name string) string {
	r.name = name // refuse: reset-derived title=""
	return r.title
}

func (r Route) OnCopy(stop string) {
	r.stops[stop] = 1 // refuse: reset-derived legs=nil
}

func (r *Route) NotAZero(name string) {
	r.name = name // refuse: reset-derived title=name
}
