// One section tests and sets.

package getterclose

import "sync"

type Feed struct {
	mu   sync.Mutex
	shut bool
	stop chan struct{}
}

func (f *Feed) Closed() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.shut
}

func (f *Feed) Close() {
	if f.Closed() {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.shut {
		return
	}
	f.shut = true
	close(f.stop)
}
