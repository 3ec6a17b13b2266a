// The filter is built, printed once and dropped.
package main

import (
	"io"
	"net/http"
	"strings"
)

type filter struct {
	tags []string
	text string
}

func (f *filter) With(tag string) *filter {
	f.tags = append(f.tags, tag)
	return f
}

func (f *filter) String() string {
	if f.text == "" {
		f.text = strings.Join(f.tags, ",")
	}
	return f.text
}

func main() {
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		f := new(filter).With(r.FormValue("colour"))
		_, _ = io.WriteString(w, f.With(r.FormValue("size")).String())
	})
	_ = http.ListenAndServe(":8080", nil)
}
