package main

import (
	"context"
	"database/sql"
	"fmt"
	"log"

	"github.com/uptrace/bun"
	"gorm.io/gorm"
	"xorm.io/xorm"
	"xorm.io/xorm/names"
)

var global *gorm.DB

func database() *gorm.DB { return global }

type Base struct {
	gorm.Model
	Views int
}

type Post struct {
	Base
	Title string
	Score sql.NullInt64
}

// Remove is exported, and no hook.
func (p *Post) Remove() { global.Delete(p) }

func throughGetter(id uint) (*Post, error) {
	var p Post
	p.ID = id
	if err := database().First(&p).Error; err != nil {
		return nil, fmt.Errorf("post: %w", err)
	}
	log.Printf("loaded %v", &p)
	p.Title = "new"
	db := database()
	db.Save(&p) // fix: named-columns views score
	p.Views++
	return &p, nil
}

func changesParts() {
	var p Post
	if global.First(&p).Error != nil {
		return
	}
	p.Base.Views = 1
	_ = p.Score.Scan(1)
	global.Save(&p) // refuse: named-columns views | score
}

type Store struct{ *gorm.DB }

func (s *Store) Get() (Post, error) { return s.first() }

func (s *Store) first() (Post, error) {
	var p Post
	if err := s.First(&p).Error; err != nil {
		return Post{}, fmt.Errorf("post: %w", err)
	}
	return p, nil
}

func (s *Store) Retitle() error {
	p, err := s.Get()
	if err != nil {
		return err
	}
	var n int
	s.Raw("SELECT count(*) FROM posts").Scan(&n)
	p.Title = fmt.Sprint(n)
	return s.Save(&p).Error // fix: named-columns views
}

func (s *Store) CopyTo(other *Store) error {
	p, err := s.Get()
	if err != nil {
		return err
	}
	return other.Save(&p).Error // refuse: named-columns views
}

func drafts() *gorm.DB { return global.Select("title") }

func halfBuiltByGetter() {
	var p Post
	if drafts().First(&p).Error != nil {
		return
	}
	drafts().Save(&p) // refuse: named-columns views
}

func countsRows() int64 {
	var p Post
	if global.First(&p).Error != nil {
		return 0
	}
	return global.Updates(&p).RowsAffected // refuse: named-columns views
}

func savesLater() func() {
	var p Post
	if global.First(&p).Error != nil {
		return nil
	}
	return func() {
		global.Save(&p) // refuse: named-columns views
	}
}

type Note struct {
	ID           int64 `bun:",pk"`
	Text         string
	Edits, Likes int
	LastSeenBy   string
}

func (n *Note) BeforeAppendModel(_ context.Context, query bun.Query) error {
	switch query.(type) {
	case *bun.UpdateQuery:
		n.Edits++
	}
	return nil
}

func bunHook(ctx context.Context, db *bun.DB) {
	var n Note
	if db.NewSelect().Model(&n).Scan(ctx) != nil {
		return
	}
	db.NewUpdate().Model(&n).Where("id = ?", n.ID).Exec(ctx) // fix: named-columns likes
}

func bunHookCounts(ctx context.Context, db *bun.DB) {
	var n Note
	if db.NewSelect().Model(&n).Scan(ctx) != nil {
		return
	}
	db.NewUpdate().Model(&n).WherePK().Exec(ctx) // refuse: named-columns edits
}

type Draft struct {
	ID           int64
	Likes        int
	Text, SeenBy string
}

func xormMapper(x *xorm.Engine, id int64) {
	x.SetMapper(names.SameMapper{})
	var d Draft
	if _, err := x.ID(id).Get(&d); err != nil {
		return
	}
	x.ID(id).AllCols().Update(&d) // fix: named-columns likes
}

func xormMapperDecides(x *xorm.Engine, id int64) {
	var d Draft
	if _, err := x.ID(id).Get(&d); err != nil {
		return
	}
	x.ID(id).AllCols().Update(&d) // refuse: named-columns seen_by
}

func xormMayMiss(x *xorm.Engine, id int64) {
	d := Draft{Text: "only if it is this"}
	if _, err := x.ID(id).Get(&d); err != nil {
		return
	}
	x.ID(id).AllCols().Update(&d) // refuse: named-columns likes
}
