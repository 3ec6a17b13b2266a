// The transfer is traced once for each bank that it may go to, and the test of rights is so costly that the trace
// forgets that the two exclude each other. The program makes one transfer, in one transaction.

package twinruns

import (
	"errors"
	"log"

	"github.com/jmoiron/sqlx"
)

type Rights struct{ Read, Write, List, Share, Move, Copy, Tag, Sign bool }

type Bank interface {
	Transfer(from, to, cents int, has Rights) error
}

type bank struct {
	db   *sqlx.DB
	book string
}

func (b *bank) Transfer(from, to, cents int, has Rights) error {
	tx := b.db.MustBegin()
	defer tx.Rollback()
	if _, err := tx.Exec("UPDATE accounts SET balance = balance - $1 WHERE id = $2", cents, from); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE accounts SET balance = balance + $1 WHERE id = $2", cents, to); err != nil {
		return err
	}
	if has.Read {
		log.Print("a transfer in ", b.book)
	}
	return tx.Commit()
}

func Pay(db *sqlx.DB, has, may, trial Rights, from, to, cents int) error {
	if !has.Read && !has.Write && !has.List && !has.Share && !has.Move && !has.Copy && !has.Tag && !has.Sign {
		return errors.New("no rights")
	}
	var b Bank = &bank{db, "live"}
	if has.Read && trial.Read || has.Write && trial.Write || has.List && trial.List || has.Share && trial.Share ||
		has.Move && trial.Move || has.Copy && trial.Copy || has.Tag && trial.Tag || has.Sign && trial.Sign {
		b = &bank{db, "sandbox"}
	}
	if !(has.Read && may.Read || has.Write && may.Write || has.List && may.List || has.Share && may.Share ||
		has.Move && may.Move || has.Copy && may.Copy || has.Tag && may.Tag || has.Sign && may.Sign) {
		return errors.New("not allowed")
	}
	return b.Transfer(from, to, cents, has)
}
