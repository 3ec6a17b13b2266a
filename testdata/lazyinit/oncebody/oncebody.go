// The body of a Once publishes and fills while every reader waits.

package oncebody

import (
	"os"
	"sync"
)

var once sync.Once

var ports map[string]int

func Port(name string) int {
	once.Do(func() {
		ports = map[string]int{}
		ports["ssh"] = 22
		ports["smtp"] = 25
	})
	return ports[name]
}

func Banner() ([]byte, error) {
	var local sync.Once
	var text []byte
	var err error
	local.Do(func() { text, err = os.ReadFile("banner") })
	return text, err
}
