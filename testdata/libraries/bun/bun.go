package bun

import (
	"context"
	"errors"

	"github.com/uptrace/bun"
)

var errRefused = errors.New("refused")

type Song struct {
	bun.BaseModel `bun:"table:tracks,alias:t"`

	ID    int64  `bun:",pk,autoincrement"`
	ISRC  string `bun:"isrc,unique"`
	Title string
	Plays int
}

func Play(ctx context.Context, db *bun.DB, id int64) error {
	_, err := db.NewUpdate().Model((*Song)(nil)).SetColumn("plays", "plays + ?", 1).Where("id = ?", id).Exec(ctx)
	return err
}

func Retitle(ctx context.Context, db bun.IDB, id int64, title string) error {
	song := &Song{ID: id}
	if err := db.NewSelect().Model(song).WherePK().Scan(ctx); err != nil {
		return err
	}
	song.Title = title
	_, err := db.NewUpdate().Model(song).WherePK().Exec(ctx) // want `fullupdate: .*tracks.plays.*lost update`
	return err
}

func RetitleColumn(ctx context.Context, db *bun.DB, id int64, title string) error {
	song := new(Song)
	if err := db.NewSelect().Model(song).Where("t.id = ?", id).Scan(ctx); err != nil {
		return err
	}
	song.Title = title
	update := db.NewUpdate().Model(song)
	update.Column("title")
	_, err := update.WherePK().Exec(ctx)
	return err
}

func RetitleLocked(ctx context.Context, db *bun.DB, id int64, title string) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		song := new(Song)
		if err := tx.NewSelect().Model(song).Where("id = ?", id).For("UPDATE").Scan(ctx); err != nil {
			return err
		}
		song.Title = title
		_, err := db.NewUpdate().Conn(tx).Model(song).WherePK().Exec(ctx)
		return err
	})
}

func AddByTitle(ctx context.Context, db *bun.DB, song *Song) error {
	if found, err := db.NewSelect().Model((*Song)(nil)).Where("?TableAlias.title = ?", song.Title).Exists(ctx); err != nil || found {
		return errRefused
	}
	_, err := db.NewInsert().Model(song).Exec(ctx) // want `checkact: .*duplicate.*unique key.*title`
	return err
}

func AddByCode(ctx context.Context, db *bun.DB, song *Song) error {
	if found, err := db.NewSelect().Model((*Song)(nil)).Where("isrc = ?", song.ISRC).Exists(ctx); err != nil || found {
		return errRefused
	}
	_, err := db.NewInsert().Model(song).Exec(ctx)
	return err
}
