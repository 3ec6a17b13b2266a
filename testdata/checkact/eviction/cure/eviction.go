// The delete throws away a pass that has run out, and both callers miss.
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
			return found.gate, true
		}
		p.byID.Delete(id)
	}
	return "", false
}
