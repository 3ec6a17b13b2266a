// The filter is printed, narrowed, and printed again.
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
	f.tags = append(f.tags, tag) // want "stale value"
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
		w.Header().Set("X-Filter", f.String())
		_, _ = io.WriteString(w, f.With(r.FormValue("size")).String())
	})
	_ = http.ListenAndServe(":8080", nil)
}
