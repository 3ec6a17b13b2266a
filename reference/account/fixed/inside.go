// Package fixed is account creation done right, in two ways.
// Prefer Inside; Independent is for code whose transaction is open before the lock can be taken.
package fixed

import (
	"context"
	"crypto/rand"
	"database/sql"

	"github.com/racevet/racevet/reference/account"
	"github.com/racevet/racevet/reference/sqltx"
)

// Inside locks, begins, commits and unlocks.
type Inside struct{ *account.Base }

// NewInside returns the service.
func NewInside(base *account.Base) *Inside { return &Inside{base} }

// Create runs its transaction on the lease's context, so an expired lease rolls it back.
func (s *Inside) Create(ctx context.Context, email, plan string) error {
	err := s.Locks.With(ctx, account.LockKey(email), func(ctx context.Context) error {
		return sqltx.Run(ctx, s.DB, &sql.TxOptions{Isolation: sql.LevelRepeatableRead}, func(tx *sql.Tx) error {
			credit, err := account.PlanCredit(ctx, tx, plan)
			if err != nil {
				return err
			}
			id := rand.Text()
			if err := account.InsertIfNew(ctx, tx, id, email); err != nil {
				return err
			}
			return account.Grant(ctx, tx, id, credit)
		})
	})
	if err != nil {
		return err
	}
	return s.Welcome(ctx, email)
}
