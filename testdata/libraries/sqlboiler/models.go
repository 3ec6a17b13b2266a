// Code generated in the shape of SQLBoiler, by hand. DO NOT EDIT.

package main

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/aarondl/sqlboiler/v4/boil"
	"github.com/aarondl/sqlboiler/v4/queries"
	"github.com/aarondl/sqlboiler/v4/queries/qm"
	"github.com/aarondl/sqlboiler/v4/queries/qmhelper"
)

type Canoe struct {
	ID    int    `boil:"id"`
	Name  string `boil:"name"`
	Seats int    `boil:"seats"`
}

type whereString struct{ field string }

func (w whereString) EQ(x string) qm.QueryMod { return qmhelper.Where(w.field, qmhelper.EQ, x) }

var CanoeWhere = struct{ Name whereString }{whereString{`"canoes"."name"`}}

type canoeQuery struct{ *queries.Query }

func Canoes(mods ...qm.QueryMod) canoeQuery {
	q := &queries.Query{}
	qm.Apply(q, append(mods, qm.From(`"canoes"`))...)
	return canoeQuery{q}
}

func (q canoeQuery) One(ctx context.Context, exec boil.ContextExecutor) (*Canoe, error) {
	o := &Canoe{}
	queries.SetLimit(q.Query, 1)
	if err := q.Bind(ctx, exec, o); err != nil {
		return nil, err
	}
	return o, nil
}

func (q canoeQuery) Exists(ctx context.Context, exec boil.ContextExecutor) (bool, error) {
	var count int64
	queries.SetCount(q.Query)
	err := q.Query.QueryRowContext(ctx, exec).Scan(&count)
	return count > 0, err
}

func (o *Canoe) Insert(ctx context.Context, exec boil.ContextExecutor, columns boil.Columns) error {
	query := fmt.Sprintf(`INSERT INTO "canoes" (%s) VALUES (?)`, strings.Join(columns.Cols, ","))
	_, err := exec.ExecContext(ctx, query, queries.ValuesFromMapping(reflect.ValueOf(o), nil)...)
	return err
}

func (o *Canoe) Update(ctx context.Context, exec boil.ContextExecutor, columns boil.Columns) (int64, error) {
	query := fmt.Sprintf(`UPDATE "canoes" SET %s WHERE id = ?`, strings.Join(columns.Cols, "=?,"))
	result, err := exec.ExecContext(ctx, query, queries.ValuesFromMapping(reflect.ValueOf(o), nil)...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
