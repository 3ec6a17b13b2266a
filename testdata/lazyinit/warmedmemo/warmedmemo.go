// The first caller warms a memo. Whoever misses an item computes it.

package warmedmemo

import (
	"strings"
	"sync"
	"sync/atomic"
)

type Titles struct {
	memo   atomic.Pointer[sync.Map]
	common []string
}

func (t *Titles) Of(name string) any {
	memo := t.memo.Load()
	if memo == nil {
		memo = &sync.Map{}
		t.memo.Store(memo)
		for _, word := range t.common {
			memo.Store(word, strings.ToUpper(word))
		}
	}
	title, ok := memo.Load(name)
	if !ok {
		title = strings.ToUpper(name)
		memo.Store(name, title)
	}
	return title
}
