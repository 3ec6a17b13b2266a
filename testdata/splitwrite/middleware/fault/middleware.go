// Middleware opens the transaction, and a worker calls the service without it.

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
	return a.from(ctx).Create(&Grant{ProjectID: p.ID}).Error // want `the new row stays without it \(orphan\)`
}

func (a App) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if a.atomically(r.Context(), a.create) != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}

func (a App) Work(requests <-chan struct{}) error {
	for range requests {
		if err := a.create(context.Background()); err != nil {
			return err
		}
	}
	return nil
}
