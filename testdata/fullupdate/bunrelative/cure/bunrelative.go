// It names its column.

package bunrelative

import (
	"context"
	"net/http"

	"github.com/uptrace/bun"
)

type Article struct {
	ID    int64 `bun:",pk"`
	Label string
	Stock int
}

type API struct{ DB *bun.DB }

func (a API) Relabel(w http.ResponseWriter, r *http.Request) {
	item := new(Article)
	if a.DB.NewSelect().Model(item).Where("id = ?", r.FormValue("id")).Scan(r.Context()) != nil {
		return
	}
	item.Label = r.FormValue("label")
	_, err := a.DB.NewUpdate().Model(item).Column("label").WherePK().Exec(r.Context())
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func (a API) Sell(ctx context.Context, id int64) error {
	_, err := a.DB.NewUpdate().Model((*Article)(nil)).Set("stock = stock - 1").Where("id = ?", id).Exec(ctx)
	return err
}
