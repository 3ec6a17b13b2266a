package main

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/zeromicro/go-zero/core/stores/builder"
	"github.com/zeromicro/go-zero/core/stores/sqlc"
	"github.com/zeromicro/go-zero/core/stores/sqlx"
	"github.com/zeromicro/go-zero/core/stringx"
)

// This file has the shape of a model that goctl generates.

var (
	ferryFields = builder.RawFieldNames(&Ferry{})
	ferryRows   = strings.Join(ferryFields, ",")
	ferrySets   = strings.Join(stringx.Remove(ferryFields, "`id`"), "=?,") + "=?"
)

type Ferry struct {
	ID    int64  `db:"id"`
	Name  string `db:"name"`
	Seats int64  `db:"seats"`
}

type ferries struct {
	sqlc.CachedConn
	table string
}

func (m *ferries) find(ctx context.Context, id string) (*Ferry, error) {
	var f Ferry
	err := m.QueryRowCtx(ctx, &f, "ferry:"+id, func(ctx context.Context, conn sqlx.SqlConn, v any) error {
		return conn.QueryRowCtx(ctx, v, fmt.Sprintf("select %s from %s where `id` = ?", ferryRows, m.table), id)
	})
	return &f, err
}

func (m *ferries) update(ctx context.Context, f *Ferry) error {
	_, err := m.ExecCtx(ctx, func(ctx context.Context, conn sqlx.SqlConn) (sql.Result, error) {
		return conn.ExecCtx(ctx, fmt.Sprintf("update %s set %s where `id` = ?", m.table, ferrySets), f.Name, f.Seats, f.ID)
	}, fmt.Sprint("ferry:", f.ID))
	return err
}
