// Set-up builds the menu, and the Once, before any request.
package main

import (
	"fmt"
	"net/http"
	"os"
	"sync"
)

type site struct {
	menu []string
	once sync.Once
	logo []byte
}

func (s *site) items() []string {
	if len(s.menu) == 0 {
		for _, name := range os.Args {
			s.menu = append(s.menu, "/"+name)
		}
	}
	return s.menu
}

func (s *site) image() (_ []byte, err error) {
	s.once.Do(func() { s.logo, err = os.ReadFile("logo.png") })
	return s.logo, err
}

func main() {
	s := new(site)
	if _, err := s.image(); err != nil || len(s.items()) == 0 {
		os.Exit(1)
	}
	http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		logo, err := s.image()
		fmt.Fprint(w, s.items(), logo, err)
	})
	_ = http.ListenAndServe(":8080", nil)
}
