// The loser of LoadOrStore gets the layout before it is parsed.

package loadorstore

import (
	"strings"
	"sync"
)

type layout struct {
	columns []string
	parsed  chan struct{}
}

var layouts sync.Map

func Columns(header string) []string {
	if v, ok := layouts.Load(header); ok {
		<-v.(*layout).parsed
		return v.(*layout).columns
	}
	l := &layout{parsed: make(chan struct{})}
	if v, lost := layouts.LoadOrStore(header, l); lost { // want "half-built"
		return v.(*layout).columns
	}
	defer close(l.parsed)
	l.columns = strings.Split(header, ",")
	return l.columns
}
