package web

import (
	"net/http"
	"sync"
)

var gate sync.Mutex

func Serial(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		gate.Lock()
		defer gate.Unlock()
		next.ServeHTTP(w, r)
	})
}

type Keys struct {
	Count func(string) (int, error)
	Add   func(string) error
}

func (k Keys) Create(w http.ResponseWriter, r *http.Request) {
	org := r.FormValue("org")
	if n, err := k.Count(org); err != nil || n >= 3 {
		http.Error(w, "refused", http.StatusForbidden)
		return
	}
	if err := k.Add(org); err != nil {
		http.Error(w, "failed", http.StatusInternalServerError)
	}
}
