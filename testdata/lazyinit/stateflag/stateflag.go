// online comes and goes, and the time beside it is only shown.
package stateflag

import (
	"log"
	"net/http"
	"sync/atomic"
	"time"
)

type Tray struct {
	online atomic.Bool
	since  atomic.Int64
}

func (t *Tray) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	switch {
	case r.FormValue("link") == "down":
		t.online.Store(false)
	case !t.online.Load():
		t.online.Store(true)
		t.since.Store(time.Now().Unix())
	}
	log.Print(t.since.Load())
}
