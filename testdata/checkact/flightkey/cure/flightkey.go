// Calls are merged by table.
package flightkey

import (
	"errors"
	"sync"

	"golang.org/x/sync/singleflight"
)

type Diner struct {
	flights singleflight.Group
	tables  sync.Map
}

func (d *Diner) Reserve(table, guest string) error {
	_, err, _ := d.flights.Do(table, func() (any, error) {
		if _, taken := d.tables.Load(table); taken {
			return nil, errors.New("taken")
		}
		d.tables.Store(table, guest)
		return nil, nil
	})
	return err
}
