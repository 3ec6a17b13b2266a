// Floors, swaps, versions and shards in memory.

package memorykinds

import (
	"crypto/rand"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
)

var errRefused = errors.New("refused")

type Team struct {
	mu     sync.Mutex
	owners map[string]bool
}

func (t *Team) Leave(owner string) error {
	t.mu.Lock()
	n := len(t.owners)
	t.mu.Unlock()
	if n <= 1 {
		return errRefused
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.owners, owner) // want `limit exceeded`
	return nil
}

type Export struct{ running atomic.Bool }

// Nobody asks whether the swap has happened.
func (e *Export) Start(url string) error {
	if e.running.Load() {
		return errRefused
	}
	e.running.CompareAndSwap(false, true) // want `used twice`
	_, err := http.Post(url, "", nil)
	return err
}

type Draft struct {
	mu      sync.Mutex
	text    string
	version int
}

func (d *Draft) Append(more string) error {
	d.mu.Lock()
	text, version := d.text, d.version
	d.mu.Unlock()
	text += more
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.version != version {
		return errRefused
	}
	d.text = text
	d.version++
	return nil
}

type shard struct {
	mu    sync.Mutex
	names map[string]bool
}

type Names struct{ shards [8]shard }

func (n *Names) shard(name string) *shard { return &n.shards[len(name)%len(n.shards)] }

func (n *Names) has(name string) bool {
	s := n.shard(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.names[name]
}

func (n *Names) Reserve(name string) error {
	if n.has(name) {
		return errRefused
	}
	s := n.shard(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.names[name] = true // want `checkact`
	return nil
}

type Budget struct {
	mu   sync.Mutex
	left atomic.Int64
}

// The loser of TryLock goes on.
func (b *Budget) Spend() error {
	if b.mu.TryLock() {
		defer b.mu.Unlock()
	}
	if b.left.Load() < 1 {
		return errRefused
	}
	b.left.Add(-1) // want `limit exceeded`
	return nil
}

type Sessions struct {
	mu   sync.Mutex
	open map[string]map[string]bool
}

// Nobody else has the new key, but others count the keys.
func (s *Sessions) Start(user string) error {
	s.mu.Lock()
	n := len(s.open[user])
	s.mu.Unlock()
	if n >= 2 {
		return errRefused
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open[user][rand.Text()] = true // want `limit exceeded`
	return nil
}

type Roster struct {
	mu    sync.Mutex
	names []string
}

func (r *Roster) Join(name string) error {
	r.mu.Lock()
	isTaken := slices.Contains(r.names, name)
	r.mu.Unlock()
	if isTaken {
		return errRefused
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names = append(r.names, name) // want `duplicate`
	return nil
}

type Flags struct {
	on atomic.Value
}

func (f *Flags) Enable(name string) {
	next := maps.Clone(f.on.Load().(map[string]bool))
	next[name] = true
	f.on.Store(next) // want `lost update`
}

type Votes struct{ counts sync.Map }

func (v *Votes) Cast(option string) {
	count, found := v.counts.Load(option)
	if !found {
		count = new(atomic.Int64)
		v.counts.Store(option, count) // want `duplicate`
	}
	count.(*atomic.Int64).Add(1)
}

type Pairing struct{ codes, devices sync.Map }

func (p *Pairing) Pair(w http.ResponseWriter, code string) {
	home, found := p.codes.Load(code)
	if !found {
		return
	}
	p.codes.Delete(code) // want `used twice`
	p.devices.Store(rand.Text(), home)
}
