package gorm

import (
	"context"
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type Coupon struct {
	ID   uint
	Code string
	Left int
}

func Mint(ctx context.Context, db *gorm.DB, code string) error {
	if _, err := gorm.G[Coupon](db).Where("code = ?", code).First(ctx); !errors.Is(err, gorm.ErrRecordNotFound) {
		return errRefused
	}
	return gorm.G[Coupon](db).Create(ctx, &Coupon{Code: code}) // want `checkact: .*nothing in coupons.*duplicate`
}

func MintFew(ctx context.Context, db *gorm.DB, code string) error {
	if n, err := gorm.G[Coupon](db).Count(ctx, "*"); err != nil || n >= 100 {
		return errRefused
	}
	return gorm.G[Coupon](db).Create(ctx, &Coupon{Code: code}) // want `checkact: .*limit exceeded`
}

func Redeem(ctx context.Context, db *gorm.DB, id uint) error {
	coupon, err := gorm.G[Coupon](db).Where("id = ?", id).Take(ctx)
	if err != nil || coupon.Left <= 0 {
		return errRefused
	}
	_, err = gorm.G[Coupon](db).Where("id = ?", id).Update(ctx, "left", coupon.Left-1) // want `checkact: .*coupons.left.*limit exceeded`
	return err
}

func RedeemIfUnchanged(ctx context.Context, db *gorm.DB, id uint) error {
	coupon, err := gorm.G[Coupon](db).Where("id = ?", id).Take(ctx)
	if err != nil || coupon.Left <= 0 {
		return errRefused
	}
	n, err := gorm.G[Coupon](db).Where(&Coupon{ID: id, Left: coupon.Left}).Update(ctx, "left", coupon.Left-1)
	if err != nil || n == 0 {
		return errRefused
	}
	return nil
}

func RedeemLocked(ctx context.Context, db *gorm.DB, id uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		coupon, err := gorm.G[Coupon](tx, clause.Locking{Strength: "UPDATE"}).Where("id = ?", id).Take(ctx)
		if err != nil || coupon.Left <= 0 {
			return errRefused
		}
		_, err = gorm.G[Coupon](tx).Where("id = ?", id).Updates(ctx, Coupon{Left: coupon.Left - 1})
		return err
	})
}
