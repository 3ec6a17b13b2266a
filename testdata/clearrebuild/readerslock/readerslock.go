// The options are set before they are used. The lock that Copy takes is there for another field.
package readerslock

import "sync"

type Options struct {
	Names  []string
	ByName map[string]int

	mu   sync.RWMutex
	keys []byte
}

func (o *Options) Index() {
	o.ByName = map[string]int{}
	for i, name := range o.Names {
		o.ByName[name] = i
	}
}

func (o *Options) Find(name string) int { return o.ByName[name] }

func (o *Options) Rekey(keys []byte, name string) {
	if o.Find(name) > 0 {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.keys = keys
	}
}

func (o *Options) Copy() *Options {
	o.mu.RLock()
	defer o.mu.RUnlock()
	return &Options{Names: o.Names, ByName: o.ByName, keys: o.keys}
}

func (o *Options) Size() int {
	o.mu.RLock()
	defer o.mu.RUnlock()
	return len(o.ByName) + len(o.keys)
}
