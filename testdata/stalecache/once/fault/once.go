// A Once guards the cache, and the mutator leaves it spent.

package once

import (
	"regexp"
	"strings"
	"sync"
)

type Filter struct {
	terms []string
	once  sync.Once
	re    *regexp.Regexp
}

func (f *Filter) Pattern() *regexp.Regexp {
	f.once.Do(func() { f.re = regexp.MustCompile(strings.Join(f.terms, "|")) })
	return f.re
}

func (f *Filter) Add(term string) {
	f.terms = append(f.terms, term) // want "stale value"
}
