// The delete uses up a pass that its caller is given.
package eviction

import (
	"sync"
	"time"
)

type pass struct {
	gate  string
	until time.Time
}

type Passes struct{ byID sync.Map }

func (p *Passes) Gate(id string) (string, bool) {
	if v, ok := p.byID.Load(id); ok {
		if found := v.(pass); time.Now().Before(found.until) {
			p.byID.Delete(id) // want "used twice"
			return found.gate, true
		}
	}
	return "", false
}
