// The deferred state is the one in which set-up leaves the machine, so it means "free again".

package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
)

type machine struct {
	state string
	data  []byte
}

var press machine

func (m *machine) run(name string) error {
	m.state = "running"
	defer func() { m.state = "idle" }()
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	m.data = data
	return nil
}

func main() {
	go func() { press.state = "idle" }()
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, press.run(r.Host), press.state) })
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
