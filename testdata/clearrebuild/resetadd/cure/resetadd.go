// One assignment swaps the list.

package resetadd

import (
	"slices"
	"strings"
	"sync"

	"github.com/nats-io/nats.go"
)

type list struct {
	mu    sync.RWMutex
	hosts []string
}

func (l *list) set(hosts []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hosts = hosts
}

var allowed list

func Follow(nc *nats.Conn) error {
	_, err := nc.Subscribe("hosts", func(m *nats.Msg) {
		allowed.set(strings.Fields(string(m.Data)))
	})
	return err
}

func Allowed(host string) bool {
	allowed.mu.RLock()
	defer allowed.mu.RUnlock()
	return slices.Contains(allowed.hosts, host)
}
