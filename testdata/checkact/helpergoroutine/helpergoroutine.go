// The goroutine only helps to compute the value, and the caller waits for it.

package helpergoroutine

import (
	"os"
	"sync"
)

type Thumbs struct{ sizes sync.Map }

func (t *Thumbs) Warm(name string) {
	if _, ok := t.sizes.Load(name); ok {
		return
	}

	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer wg.Done()
		_, _ = os.ReadFile(name)
	}()
	if name != "" {
		wg.Wait()
	}
	t.sizes.Store(name, name)
}
