// The check hides in a getter, so the channel is closed twice.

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
	f.shut = true // want "checkact.*used twice"
	close(f.stop)
}
