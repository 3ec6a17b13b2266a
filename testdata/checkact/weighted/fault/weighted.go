// Each caller takes one of three permits.
package weighted

import (
	"context"
	"errors"
	"net/http"

	"golang.org/x/sync/semaphore"
)

var (
	permits = semaphore.NewWeighted(3)
	stamps  = 50
)

func stamp(ctx context.Context) error {
	const weight = 1
	if err := permits.Acquire(ctx, weight); err != nil {
		return err
	}
	defer permits.Release(weight)
	if stamps < 1 {
		return errors.New("none left")
	}
	stamps-- // want "limit exceeded"
	return nil
}

func Post(_ http.ResponseWriter, r *http.Request) { _ = stamp(r.Context()) }
