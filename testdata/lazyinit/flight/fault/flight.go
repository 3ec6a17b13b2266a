// singleflight holds back the builders, and not the readers of what it published.

package flight

import (
	"sync/atomic"

	"golang.org/x/sync/singleflight"
)

type menu struct{ dishes []string }

type Kitchen struct {
	flight singleflight.Group
	today  atomic.Pointer[menu]
	list   func() []string
}

func (k *Kitchen) Dishes() []string {
	if m := k.today.Load(); m != nil {
		return m.dishes
	}
	v, _, _ := k.flight.Do("menu", func() (any, error) {
		m := &menu{}
		k.today.Store(m) // want "half-built"
		m.dishes = append(m.dishes, k.list()...)
		return m, nil
	})
	return v.(*menu).dishes
}
