// The pointer is stored last.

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
		m.dishes = append(m.dishes, k.list()...)
		k.today.Store(m)
		return m, nil
	})
	return v.(*menu).dishes
}
