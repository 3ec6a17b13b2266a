package fixes

import (
	"net"
	"sync"
)

type Route struct {
	mu       sync.RWMutex
	stops    map[string]int
	legs     map[string]int
	length   int
	measured bool
}

func (r *Route) Leg(stop string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	n, ok := r.legs[stop]
	if !ok {
		n = r.stops[stop] * 2
		r.legs[stop] = n
	}
	return n
}

func (r *Route) Length() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.measure()
}

func (r *Route) measure() int {
	if !r.measured {
		r.length = 0
		for _, n := range r.stops {
			r.length += n
		}
		r.measured = true
	}
	return r.length
}

func (r *Route) Remove(stop string) {
	r.mu.Lock()
	delete(r.stops, stop) // fix: reset-derived legs=clear measured=false
	r.mu.Unlock()
}

func (r *Route) WithoutLock(stop string) {
	delete(r.stops, stop) // refuse: reset-derived legs=clear | measured=false
}

func (r *Route) UnderReadLock(stop string) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	delete(r.stops, stop) // refuse: reset-derived measured=false
}

func (r *Route) NilMap(stop string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.stops, stop) // refuse: reset-derived legs=nil
}

type Sign struct {
	name, title, caption string
	words                []string
	letters              int
	counted              bool
	conn                 net.Conn
}

func (s *Sign) Title() string {
	if s.title == "" {
		s.title = "to " + s.name
	}
	return s.title
}

func (s *Sign) Rename(name string) { s.name = name } // fix: reset-derived title=""

func (s *Sign) WrongValue(name string) {
	s.name = name // refuse: reset-derived title=name | title=0 | missing=""
}

func (s Sign) OnCopy(name string) {
	s.name = name // refuse: reset-derived title=""
}

func (s *Sign) Caption() string {
	if s.caption == "" {
		s.caption = s.name
	}
	return s.caption
}

func (s *Sign) SetCaption(caption string) { s.caption = caption }

func (s *Sign) WouldDropOverride(name string) {
	s.name = name // refuse: reset-derived caption=""
}

func (s *Sign) Words() []string {
	if s.words == nil {
		s.words = []string{s.name}
	}
	return s.words
}

func (s *Sign) FirstWord() string { return s.words[0] }

func (s *Sign) WouldBreakReader(name string) {
	s.name = name // refuse: reset-derived words=nil
}

func (s *Sign) Letters() int {
	if !s.counted {
		s.letters += len(s.name)
		s.counted = true
	}
	return s.letters
}

func (s *Sign) WouldCountTwice(name string) {
	s.name = name // refuse: reset-derived counted=false
}

func (s *Sign) Conn() net.Conn {
	if s.conn == nil {
		s.conn, _ = net.Dial("unix", s.name)
	}
	return s.conn
}

func (s *Sign) WouldLeak(name string) {
	s.name = name // refuse: reset-derived conn=nil
}

type Ledger struct {
	entries       []int
	byAmount      map[int]bool
	seen          map[int]bool
	owner, signed string
	total, builds int
}

func (l *Ledger) ByAmount() map[int]bool {
	if l.byAmount == nil {
		l.byAmount = map[int]bool{}
		for _, n := range l.entries {
			l.byAmount[n] = true
			l.total += n
		}
	}
	return l.byAmount
}

func (l *Ledger) Seen() int {
	if len(l.seen) == 0 {
		l.seen[l.entries[0]] = true
	}
	return len(l.seen)
}

func (l *Ledger) SetDefaultOwner(owner string) {
	if l.owner == "" {
		l.owner = owner
	}
}

func (l *Ledger) Signed() string {
	if l.signed == "" {
		l.builds++
		l.signed = string(rune(l.entries[0]))
	}
	return l.signed
}

func (l *Ledger) Add(n int) {
	l.entries = append(l.entries, n) // refuse: reset-derived byAmount=nil | seen=nil | owner=""
}

func (l *Ledger) Clear() {
	l.entries = nil // fix: reset-derived signed=""
}
