// A channel of one slot is a mutex.
package slots

import "net/http"

type kiln struct {
	turns chan struct{}
	fuel  int
}

func (k *kiln) fire() bool {
	k.turns <- struct{}{}
	defer func() { <-k.turns }()
	if k.fuel < 10 {
		return false
	}
	k.fuel -= 10
	return true
}

func Routes(mux *http.ServeMux) {
	k := &kiln{turns: make(chan struct{}, 1), fuel: 100}
	mux.HandleFunc("/fire", func(http.ResponseWriter, *http.Request) { k.fire() })
}
