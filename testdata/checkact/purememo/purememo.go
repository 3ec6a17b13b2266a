// The values are immutable and follow from their keys.

package purememo

import (
	"regexp"
	"strings"
	"sync"
)

var patterns sync.Map

func Pattern(expr string) *regexp.Regexp {
	if re, ok := patterns.Load(expr); ok {
		return re.(*regexp.Regexp)
	}
	re := regexp.MustCompile(expr)
	patterns.Store(expr, re)
	return re
}

type Slugs struct {
	mu    sync.RWMutex
	known map[string]string
}

func (s *Slugs) Of(title string) string {
	s.mu.RLock()
	slug, ok := s.known[title]
	s.mu.RUnlock()
	if !ok {
		slug = strings.ToLower(title)
		s.mu.Lock()
		s.known[title] = slug
		s.mu.Unlock()
	}
	return slug
}
