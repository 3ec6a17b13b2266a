// Two callers who refresh one copy store the same thing.

package refreshedcopy

import (
	"os"
	"sync/atomic"
)

type Feed struct{ text atomic.Value }

func (f *Feed) Refresh(force bool) bool {
	if f.text.Load() != nil && !force {
		return false
	}
	text, _ := os.ReadFile("feed")
	f.text.Store(text)
	return true
}
