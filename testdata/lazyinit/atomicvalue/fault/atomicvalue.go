// An atomic.Value is stored, and then its map is filled.

package atomicvalue

import "sync/atomic"

var units atomic.Value

func Units(names []string) map[string]int {
	if m, ok := units.Load().(map[string]int); ok {
		return m
	}
	m := map[string]int{}
	units.Store(m) // want "half-built"
	for i, name := range names {
		m[name] = i
	}
	return m
}
