// The request is refused with a status that is worked out from the error.

package mappedstatus

import (
	"errors"
	"net/http"
	"os"
	"sync/atomic"
)

var busy atomic.Int32

var errTooLong = errors.New("too long")

func statusOf(err error) int {
	switch {
	case err == nil:
		return http.StatusOK
	case errors.Is(err, os.ErrPermission):
		return http.StatusForbidden
	}
	return http.StatusBadRequest
}

func validate(name string) error {
	if len(name) > 64 {
		return errTooLong
	}
	return nil
}

func Convert(w http.ResponseWriter, r *http.Request) {
	if busy.Add(1) > 4 {
		busy.Add(-1)
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	if len(r.URL.Path) > 64 {
		status := http.StatusBadRequest
		if r.Method == http.MethodGet {
			status = http.StatusRequestURITooLong
		}
		w.WriteHeader(status)
		return // want "without giving back"
	}
	busy.Add(-1)
}

func Preview(w http.ResponseWriter, r *http.Request) {
	if busy.Add(1) > 4 {
		busy.Add(-1)
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	if err := validate(r.FormValue("name")); err != nil {
		w.WriteHeader(statusOf(err))
		return // want "without giving back"
	}
	busy.Add(-1)
}
