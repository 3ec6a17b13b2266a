// A request calls the setter on the object that all requests use.
package main

import (
	"io"
	"net/http"
	"os"
	"strings"
)

type Footer struct{ owner, line string }

func (f *Footer) SetOwner(owner string) {
	f.owner = owner // want "stale value"
}

func (f *Footer) Line() string {
	if f.line == "" {
		f.line = strings.ToUpper(f.owner)
	}
	return f.line
}

func main() {
	f := new(Footer)
	f.SetOwner(os.Getenv("OWNER"))
	http.HandleFunc("/owner", func(_ http.ResponseWriter, r *http.Request) { f.SetOwner(r.FormValue("name")) })
	http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, f.Line()) })
	_ = http.ListenAndServe(":8080", nil)
}
