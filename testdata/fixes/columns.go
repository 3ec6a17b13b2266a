package fixes

// The writes whose fix is offered run on SQLite, in ./stored. Here are a few more, and those that only look alike.

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"time"

	"github.com/gobuffalo/pop/v6"
	jinzhu "github.com/jinzhu/gorm"
	"github.com/uptrace/bun"
	"gorm.io/gorm"
	"xorm.io/xorm"
)

type Parcel struct {
	ID           int64 `bun:",pk"`
	State, Depot string
	Weight       int
	Note         *string
	Labels       map[string]string `gorm:"serializer:json"`
	Seal         Sealed
	UpdatedAt    time.Time
	CarrierID    int64
	Carrier      *Carrier
}

type Carrier struct{ ID int64 }

type Sealed string

func (s Sealed) Value() (driver.Value, error) { return string(s) + time.Now().String(), nil }

func (p *Parcel) Reweigh() { p.Weight++ }

func bump(n *int) { *n++ }

func Control(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	p.State = "sent"
	return db.Save(&p).Error // fix: named-columns weight note carrier_id
}

func SecondRound(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	p.State = "sent"
	return db.Select("*").Omit("Weight").Save(&p).Error // fix: named-columns depot
}

func RivalInGoroutine(db *gorm.DB) {
	var p Parcel
	if err := db.First(&p).Error; err == nil {
		go purge(db)
		p.State = "sent"
		db.Save(&p) // fix: named-columns weight
	}
}

func WritesMoreAfterwards(db *gorm.DB, urgent bool) {
	var p Parcel
	if db.First(&p).Error != nil {
		return
	}
	if urgent {
		p.State = "sent"
		db.Save(&p) // fix: named-columns weight
		purge(db)
	}
}

// Changes

func Assigned(db *gorm.DB, heavy bool) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	if heavy {
		p.Weight = 9
	}
	return db.Save(&p).Error // refuse: named-columns weight
}

func ChangedByMethod(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	p.Reweigh()
	return db.Save(&p).Error // refuse: named-columns weight
}

func ChangedByAddress(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	bump(&p.Weight)
	return db.Save(&p).Error // refuse: named-columns weight
}

func ChangedByPointer(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	*p.Note = "late"
	return db.Save(&p).Error // refuse: named-columns note
}

func ChangedThroughCopy(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	twin := p
	*twin.Note = "late"
	return db.Save(&p).Error // refuse: named-columns note
}

func ChangedByAlias(db *gorm.DB) error {
	var p Parcel
	alias := &p
	if err := db.First(&p).Error; err != nil {
		return err
	}
	alias.Weight = 1
	return db.Save(&p).Error // refuse: named-columns weight
}

func ChangedByDecoder(db *gorm.DB, body []byte) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	_ = json.Unmarshal(body, &p)
	return db.Save(&p).Error // refuse: named-columns weight
}

func ChangedByCaller(db *gorm.DB, change func(*Parcel)) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	change(&p)
	return db.Save(&p).Error // refuse: named-columns weight
}

func ChangedInLaterRound(db *gorm.DB) {
	var p Parcel
	if db.First(&p).Error != nil {
		return
	}
	for range 2 {
		db.Save(&p) // refuse: named-columns weight
		p.Weight++
	}
}

func ChangedInList(db *gorm.DB) {
	var all []Parcel
	db.Find(&all)
	all[0].Weight = 1
	for _, p := range all {
		db.Save(&p) // refuse: named-columns weight
	}
}

func Replaced(db *gorm.DB, next Parcel) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	p = next
	return db.Save(&p).Error // refuse: named-columns weight
}

func KeyFollowsAssociation(db *gorm.DB, c *Carrier) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	p.Carrier = c
	return db.Save(&p).Error // refuse: named-columns carrier_id
}

func NotPlain(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	return db.Save(&p).Error // refuse: named-columns labels | seal | updated_at | id | state",* | missing
}

type Hooked struct {
	ID           int64
	State        string
	Weight, Cost int
}

func (h *Hooked) BeforeSave(*gorm.DB) error { h.price(); return nil }

func (h *Hooked) price() { h.Cost = 2 * h.Weight }

func ChangedByHook(db *gorm.DB) error {
	var h Hooked
	if err := db.First(&h).Error; err != nil {
		return err
	}
	return db.Save(&h).Error // refuse: named-columns cost
}

type Stamped struct {
	ID           int64
	Weight, Cost int
}

func (*Stamped) BeforeUpdate(tx *gorm.DB) error { tx.Statement.SetColumn("cost", 1); return nil }

func ChangedByStatement(db *gorm.DB) error {
	var s Stamped
	if err := db.First(&s).Error; err != nil {
		return err
	}
	return db.Save(&s).Error // refuse: named-columns cost
}

// Rows

func Unchecked(db *gorm.DB) error {
	p := Parcel{ID: 1}
	db.First(&p)
	return db.Save(&p).Error // refuse: named-columns weight
}

func InsertsOnMiss(db *gorm.DB) error {
	p := Parcel{ID: 1}
	if err := db.First(&p).Error; err != nil && !errors.Is(err, gorm.ErrRecordNotFound) {
		return err
	}
	return db.Save(&p).Error // refuse: named-columns weight
}

func FindMayMiss(db *gorm.DB) error {
	var p Parcel
	if err := db.Find(&p).Error; err != nil {
		return err
	}
	return db.Save(&p).Error // refuse: named-columns weight
}

func LoadsInBranch(db *gorm.DB, known bool) error {
	var p Parcel
	if known {
		if err := db.First(&p).Error; err != nil {
			return err
		}
	}
	return db.Save(&p).Error // refuse: named-columns weight
}

func LoadsSomeColumns(db *gorm.DB) error {
	var p Parcel
	if err := db.Select("id").First(&p).Error; err != nil {
		return err
	}
	return db.Save(&p).Error // refuse: named-columns weight
}

func LoadsFromOtherTable(db *gorm.DB) error {
	var p Parcel
	if err := db.Model(&Carrier{}).First(&p).Error; err != nil {
		return err
	}
	return db.Save(&p).Error // refuse: named-columns weight
}

func CopiesRow(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	p.ID = 0
	return db.Save(&p).Error // refuse: named-columns weight
}

func CopiesToOtherDatabase(db, archive *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	return archive.Save(&p).Error // refuse: named-columns weight
}

func CopiesToOtherTable(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	return db.Table("archive").Save(&p).Error // refuse: named-columns weight
}

func purge(db *gorm.DB) { db.Exec("DELETE FROM parcels") }

func Restores(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	purge(db)
	return db.Save(&p).Error // refuse: named-columns weight
}

func RestoresInNextRound(db *gorm.DB) {
	var p Parcel
	if db.First(&p).Error != nil {
		return
	}
	for range 2 {
		db.Save(&p) // refuse: named-columns weight
		purge(db)
	}
}

func Upserts(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	return db.Where("state = ?", "new").Save(&p).Error // refuse: named-columns weight
}

func SavesList(db *gorm.DB) error {
	var all []Parcel
	db.Find(&all)
	return db.Save(&all).Error // refuse: named-columns weight
}

func HalfBuiltHandle(db *gorm.DB) error {
	narrow := db.Omit("depot").Session(&gorm.Session{})
	var p Parcel
	if err := narrow.First(&p).Error; err != nil {
		return err
	}
	return narrow.Save(&p).Error // refuse: named-columns weight
}

// Callers

func Exported(db *gorm.DB, p *Parcel) error {
	return db.Save(p).Error // refuse: named-columns weight
}

func store(db *gorm.DB, p *Parcel) error {
	return db.Save(p).Error // refuse: named-columns weight
}

func StoresLoaded(db *gorm.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	return store(db, &p)
}

func storeAndWeigh(db *gorm.DB, p *Parcel) {
	db.Save(p) // refuse: named-columns weight
	p.Weight++
}

func StoresTwice(db *gorm.DB) {
	var p Parcel
	if db.First(&p).Error != nil {
		return
	}
	for range 2 {
		storeAndWeigh(db, &p)
	}
}

func StoresNew(db *gorm.DB) error { return store(db, &Parcel{Weight: 1}) }

func loadOrNew(db *gorm.DB) (*Parcel, error) {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return &Parcel{ID: 1, Weight: 1}, nil
	}
	return &p, nil
}

func SavesDefault(db *gorm.DB) error {
	p, err := loadOrNew(db)
	if err != nil {
		return err
	}
	return db.Save(p).Error // refuse: named-columns weight
}

var lastLoaded *Parcel

func loadAndKeep(db *gorm.DB) (*Parcel, error) {
	p := new(Parcel)
	if err := db.First(p).Error; err != nil {
		return nil, err
	}
	lastLoaded = p
	return p, nil
}

func SavesShared(db *gorm.DB) error {
	p, err := loadAndKeep(db)
	if err != nil {
		return err
	}
	return db.Save(p).Error // refuse: named-columns weight
}

// Libraries

func Jinzhu(db *jinzhu.DB) error {
	var p Parcel
	if err := db.First(&p).Error; err != nil {
		return err
	}
	return db.Save(&p).Error // refuse: named-columns weight
}

func Pop(db *pop.Connection) error {
	var p Parcel
	if err := db.First(&p); err != nil {
		return err
	}
	return db.Save(&p) // refuse: named-columns weight
}

func BunCopiesToOtherRows(ctx context.Context, db *bun.DB) error {
	var p Parcel
	if err := db.NewSelect().Model(&p).Scan(ctx); err != nil {
		return err
	}
	_, err := db.NewUpdate().Model(&p).Where("depot = ?", p.Depot).Exec(ctx) // refuse: named-columns weight
	return err
}

func XormCopiesToOtherRow(db *xorm.Engine, from, to int64) error {
	var p Parcel
	if found, err := db.ID(from).Get(&p); err != nil || !found {
		return err
	}
	_, err := db.ID(to).AllCols().Update(&p) // refuse: named-columns weight
	return err
}

func XormSkipsZeros(db *xorm.Engine, id int64) error {
	var p Parcel
	if found, err := db.ID(id).Get(&p); err != nil || !found {
		return err
	}
	_, err := db.ID(id).Update(&p) // refuse: named-columns weight
	return err
}

type Tally struct {
	ID    int64 `bun:",pk"`
	Count int
}

func NothingLeftToWrite(ctx context.Context, db *bun.DB) error {
	var t Tally
	if err := db.NewSelect().Model(&t).Scan(ctx); err != nil {
		return err
	}
	_, err := db.NewUpdate().Model(&t).WherePK().Exec(ctx) // refuse: named-columns count
	return err
}
