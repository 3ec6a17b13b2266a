package main

import (
	"context"

	"gorm.io/gen"
	"gorm.io/gen/field"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// This file has the shape of what gorm/gen generates.

type Kayak struct {
	ID    uint
	Name  string
	Seats int
}

type Query struct {
	db    *gorm.DB
	Kayak kayak
}

type kayak struct {
	kayakDo kayakDo
	ID      field.Uint
	Name    field.String
	Seats   field.Int
}

type kayakDo struct{ gen.DO }

func Use(db *gorm.DB) *Query {
	k := kayak{}
	k.kayakDo.UseDB(db)
	k.kayakDo.UseModel(&Kayak{})
	table := k.kayakDo.TableName()
	k.ID, k.Name, k.Seats = field.NewUint(table, "id"), field.NewString(table, "name"), field.NewInt(table, "seats")
	return &Query{db, k}
}

func (q *Query) Transaction(fc func(tx *Query) error) error {
	return q.db.Transaction(func(tx *gorm.DB) error { return fc(&Query{tx, q.Kayak.clone(tx)}) })
}

func (k kayak) clone(db *gorm.DB) kayak {
	k.kayakDo.ReplaceConnPool(db.Statement.ConnPool)
	return k
}

func (k *kayak) WithContext(ctx context.Context) *kayakDo { return k.kayakDo.WithContext(ctx) }

func (k kayakDo) WithContext(ctx context.Context) *kayakDo { return k.withDO(k.DO.WithContext(ctx)) }

func (k kayakDo) Where(conds ...gen.Condition) *kayakDo { return k.withDO(k.DO.Where(conds...)) }

func (k kayakDo) Clauses(conds ...clause.Expression) *kayakDo {
	return k.withDO(k.DO.Clauses(conds...))
}

func (k kayakDo) First() (*Kayak, error) {
	result, err := k.DO.First()
	if err != nil {
		return nil, err
	}
	return result.(*Kayak), nil
}

func (k *kayakDo) withDO(do gen.Dao) *kayakDo {
	k.DO = *do.(*gen.DO)
	return k
}
