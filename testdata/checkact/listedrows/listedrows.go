// The test goes through a list of rows.

package listedrows

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/jackc/pgx/v5"
	"gorm.io/gorm"
)

var errRefused = errors.New("refused")

type Session struct {
	ID, UserID int
	Live       bool
}

func Open(db *gorm.DB, user int) error {
	var all []Session
	db.Where("user_id = ?", user).Find(&all)
	live := 0
	for _, s := range all {
		if s.Live {
			live++
		}
	}
	if live >= 3 {
		return errRefused
	}
	return db.Create(&Session{UserID: user, Live: true}).Error // want `limit exceeded`
}

type Stay struct{ ID, Room, From, To int }

func Book(db *gorm.DB, want Stay) error {
	var stays []Stay
	db.Where("room = ?", want.Room).Find(&stays)
	if slices.ContainsFunc(stays, func(s Stay) bool { return want.From < s.To && s.From < want.To }) {
		return errRefused
	}
	return db.Create(&want).Error // want `duplicate`
}

type Code struct {
	ID, UserID int
	Used       bool
}

// The verdict says whether the write has gone through.
func Redeem(db *gorm.DB, user int) bool {
	var codes []Code
	db.Where("user_id = ?", user).Find(&codes)
	i := slices.IndexFunc(codes, func(c Code) bool { return !c.Used })
	return i >= 0 && db.Model(&Code{}).Where("id = ? AND NOT used", codes[i].ID).Update("used", true).RowsAffected == 1
}

type Admin struct{ ID, Org, UserID int }

func hasOther(admins []Admin, user int) bool {
	for _, a := range admins {
		if a.UserID != user {
			return true
		}
	}
	return false
}

func Leave(db *gorm.DB, org, user int) error {
	var admins []Admin
	if db.Where("org = ?", org).Find(&admins); !hasOther(admins, user) {
		return errRefused
	}
	return db.Delete(&Admin{}, "org = ? AND user_id = ?", org, user).Error // want `limit exceeded`
}

type Card struct{ ID, Lane, Position int }

func Append(db *gorm.DB, lane int) error {
	var cards []Card
	db.Where("lane = ?", lane).Find(&cards)
	return db.Create(&Card{Lane: lane, Position: len(cards)}).Error // want `duplicate`
}

type Letter struct {
	ID   int
	Sent bool
}

func Flush(db *gorm.DB, url string) error {
	var letters []Letter
	db.Where("sent = ?", false).Find(&letters)
	var ids []int
	for _, l := range letters {
		http.Post(url, "", nil)
		ids = append(ids, l.ID)
	}
	return db.Model(&Letter{}).Where("id IN ?", ids).Update("sent", true).Error // want `used twice`
}

type Handle struct {
	ID   int
	Name string
}

func Reserve(db *gorm.DB, base string) error {
	name := base
	for i := 1; ; i++ {
		var n int64
		if err := db.Model(&Handle{}).Where("name = ?", name).Count(&n).Error; err != nil {
			return err
		}
		if n == 0 {
			break
		}
		name = fmt.Sprint(base, i)
	}
	return db.Create(&Handle{Name: name}).Error // want `duplicate`
}

type Like struct{ ID, Photo, UserID int }

// The loser has deleted no row, and so takes nothing off.
func Unlike(db *gorm.DB, photo, user int) {
	if db.Where("photo = ? AND user_id = ?", photo, user).Take(&Like{}).Error == nil {
		gone := db.Where("photo = ? AND user_id = ?", photo, user).Delete(&Like{}).RowsAffected
		db.Exec("UPDATE photos SET likes = likes - ? WHERE id = ?", gone, photo)
	}
}

type upload struct{ Bytes int }

func total(uploads []*upload) (sum int) {
	for _, u := range uploads {
		if u.Bytes > 0 {
			sum += u.Bytes
		}
	}
	return sum
}

// The rows are collected, and mapped to a list of pointers.
func Upload(ctx context.Context, conn *pgx.Conn, drive, bytes int) error {
	cursor, _ := conn.Query(ctx, "SELECT bytes FROM uploads WHERE drive = $1", drive)
	rows, _ := pgx.CollectRows(cursor, pgx.RowToStructByName[upload])
	var uploads []*upload
	for _, row := range rows {
		uploads = append(uploads, &upload{row.Bytes})
	}
	if total(uploads)+bytes > 1<<30 {
		return errRefused
	}
	_, err := conn.Exec(ctx, "INSERT INTO uploads (drive, bytes) VALUES ($1, $2)", drive, bytes) // want `limit exceeded`
	return err
}
