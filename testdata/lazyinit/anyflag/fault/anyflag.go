// The flag's name says nothing, and its use says that it means "built".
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
		b.again.Store(true) // want "half-built"
		b.text.Store(strings.Join(b.words, " "))
	}
	return b.text.Load()
}
