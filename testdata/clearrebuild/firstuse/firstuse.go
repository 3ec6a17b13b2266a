// The table is replaced only while it is not built yet, which is for lazyinit to judge.

package firstuse

import "sync/atomic"

type Units struct {
	table atomic.Pointer[map[string]int]
}

func (u *Units) Load(names []string) {
	if u.table.Load() == nil {
		table := map[string]int{}
		u.table.Store(&table)
		for i, name := range names {
			table[name] = i
		}
	}
}

func (u *Units) Code(name string) int { return (*u.table.Load())[name] }
