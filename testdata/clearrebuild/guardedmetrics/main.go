// The package is named like one that only measures, but it decides who is let in.
package main

import (
	"net/http"

	"racevet.test/fixtures/clearrebuild/guardedmetrics/metrics"
)

func main() {
	http.HandleFunc("/metrics", func(w http.ResponseWriter, r *http.Request) {
		if !metrics.Admits(r.FormValue("name")) {
			w.WriteHeader(http.StatusForbidden)
		}
	})
	_ = http.ListenAndServe(":8080", nil)
}
