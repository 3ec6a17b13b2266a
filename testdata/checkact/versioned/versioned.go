// The section that writes first compares a version.

package versioned

import "sync"

type Doc struct {
	mu      sync.Mutex
	size    int
	version int
}

func (d *Doc) Grow(n, version int) bool {
	d.mu.Lock()
	size := d.size
	d.mu.Unlock()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.version != version {
		return false
	}
	d.size = size + n
	d.version++
	return true
}
