// The name is tested after the wait, and the desks in its loop.
package condwait

import "sync"

type Office struct {
	mu     sync.Mutex
	left   *sync.Cond
	desks  int
	seated map[string]bool
}

func (o *Office) Seat(name string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.desks < 1 {
		o.left.Wait()
	}
	if o.seated[name] {
		return false
	}
	o.desks--
	o.seated[name] = true
	return true
}
