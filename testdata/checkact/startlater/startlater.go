// The lock is given up for the slow part of a start.

package startlater

import (
	"context"
	"os"
	"sync"
)

type Pump struct {
	mu   sync.Mutex
	stop context.CancelFunc
}

func (p *Pump) Start(config string, run func(context.Context)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stop != nil {
		return nil
	}
	p.mu.Unlock()
	_, err := os.Stat(config)
	p.mu.Lock()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	p.stop = stop // want "both create it.*duplicate"
	go run(ctx)
	return nil
}
