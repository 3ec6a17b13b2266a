// The parcel stays where other requests find it.
package takenitem

import (
	"errors"
	"net/http"
	"sync"
)

type parcel struct{ tries int }

type Depot struct {
	mu      sync.Mutex
	parcels map[string]*parcel
}

func (d *Depot) deliver(id string) error {
	d.mu.Lock()
	p := d.parcels[id]
	d.mu.Unlock()
	if p == nil || p.tries >= 3 {
		return errors.New("undeliverable")
	}
	p.tries++ // want "limit exceeded"
	return nil
}

func (d *Depot) ServeHTTP(_ http.ResponseWriter, r *http.Request) { _ = d.deliver(r.FormValue("id")) }
