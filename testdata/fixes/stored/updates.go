package main

import (
	"database/sql/driver"
	"errors"
	"time"

	"github.com/uptrace/bun"
	"gorm.io/gorm"
)

var updates = []piece{
	{"gorm-save", "credits = 4", gormSave},
	{"gorm-names", `"nickName" = 'theirs', last_ipv4 = 'theirs'`, gormNames},
	{"gorm-updates", "credits = 4", gormUpdates},
	{"gorm-helpers", "credits = 4", gormHelpers},
	{"gorm-transaction", "credits = 4", gormTransaction},
	{"bun-update", `credits = 4, "nickName" = 'theirs', avatar_url = 'theirs'`, bunUpdate},
	{"xorm-update", `credits = 4, "nickName" = 'theirs', avatar_u_r_l = 'theirs'`, xormUpdate},
}

// Day has a column type of its own, so gorm does not set it.
type Day time.Time

func (Day) GormDataType() string           { return "date" }
func (d Day) Value() (driver.Value, error) { return time.Time(d).Unix(), nil }
func (*Day) Scan(any) error                { return nil }

type Account struct {
	ID        uint
	State     string
	Active    bool
	Note      *string
	Prefs     map[string]string `gorm:"serializer:json"`
	Tags      []string          `gorm:"serializer:json"`
	Seen      Day
	Edits     int
	UpdatedAt int64
	Credits   int
	Nick      string `gorm:"column:nickName"`
	LastIPv4  string `gorm:"column:last_ipv4"`
	Cards     []Card
}

type Card struct {
	ID, AccountID uint
	Name          string
}

func (a *Account) BeforeSave(*gorm.DB) error { a.Edits++; return nil }

func (a *Account) suspend() { a.Active = false }

// gormSave changes the record in every way but by assigning the contested field.
func gormSave(w *world) error {
	var a Account
	if err := w.gorm.First(&a, 1).Error; err != nil {
		return err
	}
	w.gap()
	a.State = ""
	a.suspend()
	a.Prefs["lang"] = "fr"
	a.Tags[0] = "vip"
	*a.Note = "finished"
	a.Seen = Day(time.Unix(86400, 0))
	a.Cards = append(a.Cards, Card{Name: "gold"})
	return w.gorm.Save(&a).Error // fix: named-columns credits
}

func gormNames(w *world) error {
	a := &Account{ID: 1}
	result := w.gorm.Take(a)
	if errors.Is(result.Error, gorm.ErrRecordNotFound) {
		return nil
	} else if result.Error != nil {
		return result.Error
	}
	w.gap()
	a.Credits--
	return w.gorm.WithContext(ctx).Model(a).Save(a).Error // fix: named-columns nickName last_ipv4
}

func gormUpdates(w *world) error {
	var due []Account
	w.gorm.Model(&Account{}).Where("state = ?", "due").Find(&due)
	w.gap()
	for i := range due {
		due[i].State, due[i].Active = "late", false // Updates skips the zero
		w.gorm.Updates(&due[i])                     // fix: named-columns credits
	}
	return nil
}

func (w *world) account(id uint) (*Account, error) {
	var a Account
	err := w.gorm.First(&a, id).Error
	return &a, err
}

func (w *world) save(a *Account) error {
	return w.gorm.Save(a).Error // fix: named-columns credits
}

func gormHelpers(w *world) error {
	a, err := w.account(1)
	if err != nil {
		return err
	}
	w.gap()
	a.State = "renewed"
	return w.save(a)
}

func gormTransaction(w *world) error {
	var a Account
	if w.gorm.First(&a, 1).Error != nil {
		return nil
	}
	w.gap()
	a.State = "carded"
	return w.gorm.Transaction(func(tx *gorm.DB) error {
		if err := tx.Create(&Card{AccountID: a.ID}).Error; err != nil {
			return err
		}
		return tx.Save(&a).Error // fix: named-columns credits
	})
}

type bunAccount struct {
	bun.BaseModel `bun:"table:accounts"`

	ID        int64 `bun:",pk"`
	State     string
	Active    bool
	Prefs     map[string]string
	Credits   int
	Nick      string `bun:"nickName,notnull"`
	AvatarURL string
}

func bunUpdate(w *world) error {
	a := new(bunAccount)
	if err := w.bun.NewSelect().Model(a).Where("id = ?", 1).Scan(ctx); err != nil {
		return err
	}
	w.gap()
	a.State, a.Active, a.Prefs["lang"] = "", false, "fr"
	_, err := w.bun.NewUpdate().Model(a).WherePK().Exec(ctx) // fix: named-columns credits nickName avatar_url
	return err
}

type xormAccount struct {
	Id        int64
	State     string
	Active    bool
	Prefs     map[string]string
	Edits     int `xorm:"version"`
	Credits   int
	Nick      string `xorm:"varchar(20) 'nickName' default 'none'"`
	AvatarURL string
}

func (xormAccount) TableName() string { return "accounts" }

func xormUpdate(w *world) error {
	var a xormAccount
	if found, err := w.xorm.ID(1).Get(&a); err != nil || !found {
		return err
	}
	w.gap()
	a.State, a.Active, a.Prefs["lang"] = "", false, "fr"
	_, err := w.xorm.ID(a.Id).AllCols().Update(&a) // fix: named-columns credits nickName avatar_url
	return err
}
