// No read precedes the lock yet, but the transaction does.

package latent

import (
	"context"
	"errors"
	"sync"

	"github.com/jmoiron/sqlx"
)

var mu sync.Mutex

func Draw(ctx context.Context, db *sqlx.DB, well, litres int) error {
	tx, err := db.BeginTxx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	mu.Lock() // want "latent.*limit exceeded"
	defer mu.Unlock()
	var left int
	if err := tx.Get(&left, "SELECT litres FROM wells WHERE id = ?", well); err != nil {
		return err
	}
	if left < litres {
		return errors.New("dry")
	}
	if _, err := tx.Exec("UPDATE wells SET litres = ? WHERE id = ?", left-litres, well); err != nil {
		return err
	}
	return tx.Commit()
}
