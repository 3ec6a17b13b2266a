// The first requests build the menu.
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
			s.menu = append(s.menu, "/"+name) // want "item by item"
		}
	}
	return s.menu
}

func (s *site) image() (_ []byte, err error) {
	s.once.Do(func() { s.logo, err = os.ReadFile("logo.png") }) // want "Once"
	return s.logo, err
}

func main() {
	s := new(site)
	http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		logo, err := s.image()
		fmt.Fprint(w, s.items(), logo, err)
	})
	_ = http.ListenAndServe(":8080", nil)
}
