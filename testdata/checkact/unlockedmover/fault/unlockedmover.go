// The mutex keeps two accruals apart, but a deposit takes no mutex, and is erased.

package unlockedmover

import (
	"database/sql"
	"sync"
)

type Bank struct {
	mu sync.Mutex
	db *sql.DB
}

func (b *Bank) Accrue(id int) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	var cents int
	if err := b.db.QueryRow("SELECT cents FROM savings WHERE id = $1", id).Scan(&cents); err != nil {
		return err
	}
	_, err := b.db.Exec("UPDATE savings SET cents = $1 WHERE id = $2", cents+cents/100, id) // want `erases it.*not under Bank.mu.*lost update.*FOR UPDATE`
	return err
}

func (b *Bank) Deposit(id, cents int) error {
	_, err := b.db.Exec("UPDATE savings SET cents = cents + $1 WHERE id = $2", cents, id)
	return err
}
