package fixes

import (
	"errors"
	"net"
	"sync"
	"time"
)

type Docks struct{ byName sync.Map }

func (d *Docks) Get(name string) *Parcel {
	if v, ok := d.byName.Load(name); ok { // other
		return v.(*Parcel)
	}
	p := &Parcel{}
	p.Depot = name
	d.byName.Store(name, p) // fix: load-or-store
	return p
}

func (d *Docks) Claim(name string) error {
	_, taken := d.byName.Load(name) // other
	if taken {
		return errors.New("taken")
	}
	d.byName.Store(name, true) // fix: load-or-store
	return nil
}

func (d *Docks) Mutex(name string) *sync.Mutex {
	mu, ok := d.byName.Load(name) // other
	if !ok {
		mu = new(sync.Mutex)
		d.byName.Store(name, mu) // fix: load-or-store
	}
	return mu.(*sync.Mutex)
}

func (d *Docks) Once(name string, start func()) {
	if _, ok := d.byName.Load(name); !ok { // other
		d.byName.Store(name, struct{}{}) // fix: load-or-store
		go start()
	}
}

func (d *Docks) WouldLeakConnection(name string) any {
	if v, ok := d.byName.Load(name); ok { // other
		return v
	}
	conn, _ := net.Dial("tcp", name)
	d.byName.Store(name, conn) // refuse: load-or-store
	return conn
}

func (d *Docks) ActsFirst(name string, send func()) {
	if _, ok := d.byName.Load(name); !ok { // other
		send()
		d.byName.Store(name, true) // refuse: load-or-store
	}
}

func (d *Docks) AnotherKey(name, alias string) {
	if _, ok := d.byName.Load(name); ok { // other
		return
	}
	d.byName.Store(alias, true) // refuse: load-or-store
}

func (d *Docks) TellsWhoBuilt(name string) (any, bool) {
	v, ok := d.byName.Load(name) // other
	if !ok {
		v = new(Parcel)
		d.byName.Store(name, v) // refuse: load-or-store
	}
	return v, ok
}

func newParcel(depot string) *Parcel {
	p := &Parcel{UpdatedAt: time.Now()}
	p.Depot = depot
	return p
}

func (d *Docks) Constructs(name string) any {
	if v, ok := d.byName.Load(name); ok { // other
		return v
	}
	p := newParcel(name)
	d.byName.Store(name, p) // fix: load-or-store
	return p
}

func (d *Docks) WouldLeakTicker(name string) any {
	if v, ok := d.byName.Load(name); ok { // other
		return v
	}
	t := time.NewTicker(time.Second)
	d.byName.Store(name, t) // refuse: load-or-store
	return t
}

func newWorker() chan int {
	jobs := make(chan int)
	go func() { <-jobs }()
	return jobs
}

func (d *Docks) WouldLeakGoroutine(name string) any {
	if v, ok := d.byName.Load(name); ok { // other
		return v
	}
	w := newWorker()
	d.byName.Store(name, w) // refuse: load-or-store
	return w
}

var issued int

func newNumber() int { issued++; return issued }

func (d *Docks) WouldSkipNumber(name string) any {
	if v, ok := d.byName.Load(name); ok { // other
		return v
	}
	n := newNumber()
	d.byName.Store(name, n) // refuse: load-or-store
	return n
}

func (d *Docks) WouldFailOnHit(name string, p *Parcel, start func()) {
	if _, ok := d.byName.Load(name); !ok { // other
		d.byName.Store(name, p.Depot) // refuse: load-or-store
		start()
	}
}

type Shelf struct{}

func (Shelf) Load(string) (any, bool)             { return nil, false }
func (Shelf) Store(string, any)                   {}
func (Shelf) LoadOrStore(string, any) (any, bool) { return nil, true }

func NoSyncMap(s Shelf, name string) {
	if _, ok := s.Load(name); ok { // other
		return
	}
	s.Store(name, true) // refuse: load-or-store
}
