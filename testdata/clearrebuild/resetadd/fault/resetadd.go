// Reset and Add each lock, and a subscriber calls one after the other.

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

func (l *list) add(host string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hosts = append(l.hosts, host)
}

var allowed list

func Follow(nc *nats.Conn) error {
	_, err := nc.Subscribe("hosts", func(m *nats.Msg) {
		allowed.set(nil) // want "clearrebuild"
		for _, host := range strings.Fields(string(m.Data)) {
			allowed.add(host)
		}
	})
	return err
}

func Allowed(host string) bool {
	allowed.mu.RLock()
	defer allowed.mu.RUnlock()
	return slices.Contains(allowed.hosts, host)
}
