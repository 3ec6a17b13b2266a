// A fresh router is installed before it has routes.

package router

import (
	"net/http"
	"sync/atomic"
)

type Gateway struct{ mux atomic.Pointer[http.ServeMux] }

func (g *Gateway) Configure(routes map[string]http.Handler) {
	mux := http.NewServeMux()
	g.mux.Store(mux) // want "clearrebuild"
	for path, h := range routes {
		mux.Handle(path, h)
	}
}

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) { g.mux.Load().ServeHTTP(w, r) }
