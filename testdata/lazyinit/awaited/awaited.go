// The first read follows a wait for the goroutine that sets the field, which orders the two.

package awaited

import (
	"os"
	"sync"
	"sync/atomic"
)

type Pool struct {
	mu      sync.Mutex
	conn    *os.File
	uses    atomic.Int64
	opening sync.WaitGroup
}

func (p *Pool) Conn() *os.File {
	p.uses.Add(1)
	p.opening.Wait()
	if p.conn == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.conn == nil {
			p.conn, _ = os.Open("data")
		}
	}
	return p.conn
}
