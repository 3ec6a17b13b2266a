// The routes are built around an object that a caller out of sight has made.

package givenobject

import (
	"fmt"
	"net/http"
	"sync/atomic"
)

type Menu struct {
	Dishes []string
	index  atomic.Pointer[map[string]int]
}

func (m *Menu) number(dish string) int {
	if index := m.index.Load(); index != nil {
		return (*index)[dish]
	}
	index := map[string]int{}
	m.index.Store(&index) // want "set before the fill"
	for i, name := range m.Dishes {
		index[name] = i
	}
	return index[dish]
}

func Routes(m *Menu) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, m.number(r.FormValue("dish"))) })
	return mux
}
