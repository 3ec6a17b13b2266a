// The flag is set last.
package anyflag

import (
	"strings"
	"sync/atomic"
)

type Banner struct {
	words []string
	again atomic.Bool
	text  atomic.Value
}

func (b *Banner) Text() any {
	if !b.again.Load() {
		b.text.Store(strings.Join(b.words, " "))
		b.again.Store(true)
	}
	return b.text.Load()
}
