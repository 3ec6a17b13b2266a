// Wait lets go of the mutex, so the name can be taken while its caller waits for a desk.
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
	if o.seated[name] {
		return false
	}
	for o.desks < 1 {
		o.left.Wait()
	}
	o.desks--
	o.seated[name] = true // want "used twice"
	return true
}
