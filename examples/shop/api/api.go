// Package api serves the shop over HTTP.
package api

import (
	"net/http"
	"strconv"

	"example.com/shop/shop"
)

type server struct{ shop *shop.Shop }

// Handler returns the shop's routes.
func Handler(s *shop.Shop) http.Handler {
	srv, mux := server{s}, http.NewServeMux()
	mux.HandleFunc("POST /events/{event}/tickets", srv.buy)
	mux.HandleFunc("HEAD /tiers/{tier}", srv.price)
	mux.HandleFunc("POST /tidy", srv.tidy)
	return mux
}

func (s server) buy(w http.ResponseWriter, r *http.Request) {
	event, err := strconv.ParseInt(r.PathValue("event"), 10, 64)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if err := s.shop.Buy(r.Context(), event, r.FormValue("buyer")); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
	}
}

func (s server) price(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Price", strconv.Itoa(s.shop.Price(r.PathValue("tier"))))
}

func (s server) tidy(w http.ResponseWriter, r *http.Request) {
	if err := s.shop.Tidy(r.Context()); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}
