package fixes

import (
	"context"

	"github.com/uptrace/bun"
	"gorm.io/gorm"
	"xorm.io/xorm"
)

type Parcel struct {
	ID           int64
	State, Depot string
}

func GormSave(ctx context.Context, db *gorm.DB, p Parcel) error {
	return db.WithContext(ctx).Save(&p).Error // fix: named-columns state depot
}

func GormUpdates(db *gorm.DB, p *Parcel) error {
	return db.Model(p).
		Updates(p).Error // fix: named-columns state
}

func Bun(ctx context.Context, db *bun.DB, p *Parcel) error {
	_, err := db.NewUpdate().
		Model(p). // the loaded row
		WherePK().
		Exec(ctx) // fix: named-columns state
	return err
}

func Xorm(db *xorm.Engine, p *Parcel) error {
	_, err := db.ID(p.ID).AllCols().Update(p) // fix: named-columns state depot
	return err
}

func GormOmits(db *gorm.DB, p *Parcel) error {
	return db.Omit("depot").Save(p).Error // refuse: named-columns state
}

func GormEvaluatesOnce(db *gorm.DB, next func() *Parcel) error {
	return db.Save(next()).Error // refuse: named-columns state
}

func ColumnIsSQL(db *gorm.DB, p *Parcel) error {
	return db.Save(p).Error // refuse: named-columns state",*
}

func XormSkipsZeros(db *xorm.Engine, p *Parcel) error {
	_, err := db.ID(p.ID).Update(p) // refuse: named-columns state
	return err
}
