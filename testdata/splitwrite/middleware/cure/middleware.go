// The worker opens one too.

package middleware

import (
	"context"
	"net/http"

	"gorm.io/gorm"
)

type key struct{}

type Project struct{ ID uint }

type Grant struct {
	ID        uint
	ProjectID uint
}

type App struct{ DB *gorm.DB }

func (a App) from(ctx context.Context) *gorm.DB {
	if tx, ok := ctx.Value(key{}).(*gorm.DB); ok {
		return tx
	}
	return a.DB
}

func (a App) atomically(ctx context.Context, work func(context.Context) error) error {
	return a.DB.Transaction(func(tx *gorm.DB) error { return work(context.WithValue(ctx, key{}, tx)) })
}

func (a App) create(ctx context.Context) error {
	var p Project
	if err := a.from(ctx).Create(&p).Error; err != nil {
		return err
	}
	return a.from(ctx).Create(&Grant{ProjectID: p.ID}).Error
}

func (a App) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if a.atomically(r.Context(), a.create) != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}

func (a App) Work(requests <-chan struct{}) error {
	for range requests {
		if err := a.atomically(context.Background(), a.create); err != nil {
			return err
		}
	}
	return nil
}
