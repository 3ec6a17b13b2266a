// Package idioms has soft deletion, conflict clauses, and the lists that a record holds.
package idioms

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

var errRefused = errors.New("refused")

type User struct {
	gorm.Model
	Email  string `gorm:"uniqueIndex"`
	Nick   string
	OrgID  uint
	Status string
}

type Account struct {
	ID      uint
	Owner   string
	Balance int64
	Version int
}

type Tag struct {
	ID        uint
	Name      string
	DeletedAt gorm.DeletedAt
}

type Label struct {
	gorm.Model
	Name string
}

type Token struct {
	gorm.Model
	Value string
}

type Stock struct {
	ID  uint
	Sku string `gorm:"uniqueIndex"`
	Qty int
}

type Team struct {
	ID      uint
	Members []Member `gorm:"many2many:team_members"`
	Seats   []Seat
}

type Member struct {
	ID   uint
	Name string
}

type Seat struct {
	ID     uint
	TeamID uint
}

type Store struct{ db *gorm.DB }

func forUpdate(d *gorm.DB) *gorm.DB {
	return d.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate})
}

func (s *Store) RacyGenericSet(ctx context.Context, id uint, n int64) error {
	a, err := gorm.G[Account](s.db).Where("id = ?", id).First(ctx)
	if err != nil {
		return err
	}
	_, err = gorm.G[Account](s.db).Where("id = ?", id).Set(clause.Assignment{Column: clause.Column{Name: "balance"}, Value: a.Balance + n}).Update(ctx) // want `checkact: .*lost update`
	return err
}

func (s *Store) RacyMapCreate(n string) error {
	if err := s.db.Where(map[string]any{"name": n}).Take(&Tag{}).Error; !errors.Is(err, gorm.ErrRecordNotFound) {
		return errRefused
	}
	return s.db.Model(&Tag{}).Create(map[string]any{"name": n}).Error // want `checkact: .*duplicate.*ON tags \(name\) WHERE deleted_at IS NULL`
}

func (s *Store) RacyFirstOrInit(n string) error {
	var t Tag
	s.db.FirstOrInit(&t, Tag{Name: n})
	return s.db.Save(&t).Error // want `checkact: .*duplicate`
}

// A deleted label keeps its name, so the key is not a partial one.
func (s *Store) RacyUnscoped(n string) error {
	if s.db.Unscoped().Where("name = ?", n).First(&Label{}).Error == nil {
		return errRefused
	}
	return s.db.Create(&Label{Name: n}).Error // want `checkact: .*duplicate.*ON labels \(name\)(;|$)`
}

func (s *Store) SafeSoftByHand(v string) error {
	var t Token
	if err := s.db.Where("value = ?", v).First(&t).Error; err != nil {
		return err
	}
	if s.db.Model(&t).Update("deleted_at", time.Now()).RowsAffected == 0 {
		return errRefused
	}
	return s.db.Create(&Member{Name: v}).Error
}

func (s *Store) RacySoftByHand(v string) error {
	var t Token
	if err := s.db.Where("value = ?", v).First(&t).Error; err != nil {
		return err
	}
	if s.db.Unscoped().Model(&t).Update("deleted_at", time.Now()).RowsAffected == 0 { // want `checkact: .*used twice`
		return errRefused
	}
	return s.db.Create(&Member{Name: v}).Error
}

func (s *Store) RacyUpsertAbs(sku string, n int) error {
	var st Stock
	s.db.Where("sku = ?", sku).Find(&st)
	return s.db.Clauses(clause.OnConflict{Columns: []clause.Column{{Name: "sku"}}, DoUpdates: clause.AssignmentColumns([]string{"qty"})}).Create(&Stock{Sku: sku, Qty: st.Qty + n}).Error // want `checkact: .*lost update`
}

func (s *Store) SafeUpsertRel(sku string, n int) error {
	var st Stock
	s.db.Where("sku = ?", sku).Find(&st)
	return s.db.Clauses(clause.OnConflict{Columns: []clause.Column{{Name: "sku"}}, DoUpdates: clause.Assignments(map[string]any{"qty": gorm.Expr("stocks.qty + ?", n)})}).Create(&Stock{Sku: sku, Qty: st.Qty + n}).Error
}

func (s *Store) SafeNamed(id uint, n int64) error {
	var a Account
	if err := s.db.Where("id = @id", sql.Named("id", id)).First(&a).Error; err != nil || a.Balance < n {
		return errRefused
	}
	r := s.db.Model(&Account{}).Where("id = @id AND balance >= @n", sql.Named("id", id), sql.Named("n", n)).Update("balance", clause.Expr{SQL: "balance - ?", Vars: []any{n}})
	if r.RowsAffected == 0 {
		return errRefused
	}
	return r.Error
}

func (s *Store) RacyClauseExpr(id uint, n int64) error {
	var a Account
	if err := s.db.First(&a, id).Error; err != nil || a.Balance < n {
		return errRefused
	}
	return s.db.Model(&a).Update("balance", clause.Expr{SQL: "balance - ?", Vars: []any{n}}).Error // want `checkact: .*limit exceeded`
}

func (s *Store) RacyPreload(id uint) error {
	var t Team
	if err := s.db.Preload("Seats").First(&t, id).Error; err != nil || len(t.Seats) >= 5 {
		return errRefused
	}
	return s.db.Create(&Seat{TeamID: t.ID}).Error // want `checkact: .*limit exceeded`
}

func (s *Store) RacyPreset(n, e string) error {
	u := User{Nick: n, Email: e}
	if err := s.db.Where("nick = ?", u.Nick).First(&u).Error; !errors.Is(err, gorm.ErrRecordNotFound) {
		return errRefused
	}
	return s.db.Create(&u).Error // want `checkact: .*duplicate`
}

func (s *Store) RacyAppend(t *Team) error {
	if s.db.Model(t).Association("Seats").Count() >= 5 {
		return errRefused
	}
	return s.db.Model(t).Association("Seats").Append(&Seat{}) // want `checkact: .*limit exceeded`
}

func (s *Store) SafePreload(id uint) error {
	return s.db.Transaction(func(tx *gorm.DB) error {
		var t Team
		if err := tx.Scopes(forUpdate).Preload("Seats").First(&t, id).Error; err != nil || len(t.Seats) >= 5 {
			return errRefused
		}
		return tx.Create(&Seat{TeamID: t.ID}).Error
	})
}

func (s *Store) RacyAssign(sku string, n int) error {
	var stock Stock
	s.db.Where("sku = ?", sku).First(&stock)
	return s.db.Where(Stock{Sku: sku}).Assign(Stock{Qty: stock.Qty + n}).FirstOrCreate(&Stock{}).Error // want `checkact: .*lost update`
}

func (s *Store) SafeAttrs(sku string, n int) error {
	var stock Stock
	s.db.Where("sku = ?", sku).First(&stock)
	return s.db.Where(Stock{Sku: sku}).Attrs(Stock{Qty: stock.Qty + n}).FirstOrCreate(&Stock{}).Error
}

func (s *Store) SafeClause(sku string) error {
	if s.db.Clauses(clause.Eq{Column: "sku", Value: sku}).Take(&Stock{}).Error == nil {
		return errRefused
	}
	return s.db.Create(&Stock{Sku: sku}).Error
}
