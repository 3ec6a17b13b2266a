// Two callers who pass these checks together leave what two in a row would.
package harmless

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

type verdict struct {
	digest string
	hits   *atomic.Int64
}

type Gate struct {
	mu       sync.Mutex
	verified map[string]verdict
	support  atomic.Int32
	running  bool
	cancel   context.CancelFunc
}

// Verify fills a memo, whose entries nobody is given.
func (g *Gate) Verify(user, digest string, slow func(string) bool) error {
	g.mu.Lock()
	known, ok := g.verified[user]
	g.mu.Unlock()
	if ok && known.digest == digest {
		return nil
	}
	if !slow(digest) {
		return errors.New("wrong")
	}
	g.mu.Lock()
	g.verified[user] = verdict{digest, new(atomic.Int64)}
	g.mu.Unlock()
	return nil
}

// Probe stores a value that does not turn the next caller away.
func (g *Gate) Probe() bool {
	const supported, unsupported = 1, 2
	if g.support.Load() == unsupported {
		return false
	}
	g.support.Store(supported)
	return true
}

// Stop takes the function that it calls under the lock, so only one caller gets it.
func (g *Gate) Stop() {
	g.mu.Lock()
	running := g.running
	g.mu.Unlock()
	if !running {
		return
	}
	g.mu.Lock()
	cancel := g.cancel
	g.cancel, g.running = nil, false
	g.mu.Unlock()
	if cancel != nil {
		cancel()
	}
}
