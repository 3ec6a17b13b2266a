// It is stored last.

package atomicvalue

import "sync/atomic"

var units atomic.Value

func Units(names []string) map[string]int {
	if m, ok := units.Load().(map[string]int); ok {
		return m
	}
	m := map[string]int{}
	for i, name := range names {
		m[name] = i
	}
	units.Store(m)
	return m
}
