// Two callers who both miss compute the same text, and each returns it.

package plaincache

import (
	"strings"
	"sync"
)

type Pages struct{ texts sync.Map }

func (p *Pages) Text(name string) (any, bool) {
	if text, ok := p.texts.Load(name); ok {
		return text, true
	}
	text := strings.ToUpper(name)
	p.texts.Store(name, text)
	return text, false
}
