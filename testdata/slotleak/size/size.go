// The counter measures what the cache holds.

package size

import (
	"errors"
	"sync"
)

type Cache struct {
	mu    sync.Mutex
	items map[string][]byte
	bytes int
}

func (c *Cache) Put(key string, data []byte, persist func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes > 1<<20 {
		return errors.New("full")
	}
	c.items[key] = data
	c.bytes += len(data)
	return persist()
}

func (c *Cache) Drop(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bytes -= len(c.items[key])
	delete(c.items, key)
}
