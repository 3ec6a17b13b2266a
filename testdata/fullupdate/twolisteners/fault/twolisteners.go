// Two workers save the whole film, each over the other's field.

package twolisteners

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
)

type Film struct {
	ID       int64 `bun:",pk"`
	Poster   string
	Captions string
}

func Poster(ctx context.Context, db *bun.DB, ids chan int64) error {
	for id := range ids {
		f := Film{ID: id}
		if err := db.NewSelect().Model(&f).WherePK().Scan(ctx); err != nil {
			return err
		}
		f.Poster = fmt.Sprint(id, ".png")
		if _, err := db.NewUpdate().Model(&f).OmitZero().WherePK().Exec(ctx); err != nil { // want "lost update"
			return err
		}
	}
	return nil
}

func Captions(ctx context.Context, db *bun.DB, ids chan int64) error {
	for id := range ids {
		f := Film{ID: id}
		if err := db.NewSelect().Model(&f).WherePK().Scan(ctx); err != nil {
			return err
		}
		f.Captions = fmt.Sprint(id, ".vtt")
		if _, err := db.NewUpdate().Model(&f).WherePK().Exec(ctx); err != nil { // want "lost update"
			return err
		}
	}
	return nil
}
