// Builder and readers all go through one locking helper.

package lockhelper

import "sync"

type Atlas struct {
	mu    sync.Mutex
	codes map[string]int
	names []string
}

func (a *Atlas) locked(work func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	work()
}

func (a *Atlas) Code(name string) (code int) {
	a.locked(func() {
		if a.codes == nil {
			a.codes = map[string]int{}
			for i, n := range a.names {
				a.codes[n] = i
			}
		}
		code = a.codes[name]
	})
	return code
}
