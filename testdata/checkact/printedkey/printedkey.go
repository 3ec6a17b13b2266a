// The printed key forbids what the check refuses, and no more. Where no key can, none is printed.
package printedkey

import (
	"database/sql"
	"errors"

	"github.com/patrickmn/go-cache"
	"gorm.io/gorm"
)

var errTaken = errors.New("taken")

type Desk struct {
	db    *sql.DB
	orm   *gorm.DB
	codes *cache.Cache
}

func (d *Desk) taken(query string, args ...any) bool {
	var n int
	return d.db.QueryRow(query, args...).Scan(&n) != nil || n > 0
}

func (d *Desk) Apply(user, job string) error {
	if d.taken(`SELECT count(*) FROM bids WHERE "user" = $1 AND lower(job) = lower($2) AND state <> 'refused'`, user, job) {
		return errTaken
	}
	_, err := d.db.Exec(`INSERT INTO bids ("user", job) VALUES ($1, $2)`, user, job) // want `duplicate.*ON bids \("user", lower\(job\)\) WHERE state <> 'refused';`
	return err
}

func (d *Desk) Invite(email string) error {
	if d.taken(`SELECT count(*) FROM invites WHERE email = $1 AND (expires IS NULL OR expires > now())`, email) {
		return errTaken
	}
	_, err := d.db.Exec(`INSERT INTO invites (email) VALUES ($1)`, email) // want `duplicate.*hold one lock, keyed by email, around both, an advisory one if there are replicas;`
	return err
}

func (d *Desk) AddBoard(slug string) error {
	if slug != "" && d.taken(`SELECT count(*) FROM boards WHERE slug = $1`, slug) {
		return errTaken
	}
	_, err := d.db.Exec(`INSERT INTO boards (slug) VALUES ($1)`, slug) // want `duplicate.*would also refuse the writes that make no such check`
	return err
}

type Label struct {
	gorm.Model
	Name string
}

func (d *Desk) AddLabel(name string) error {
	var n int64
	if err := d.orm.Model(&Label{}).Where("name = ?", name).Count(&n).Error; err != nil || n > 0 {
		return errTaken
	}
	return d.orm.Create(&Label{Name: name}).Error // want `duplicate.*ON labels \(name\) WHERE deleted_at IS NULL;`
}

func (d *Desk) UseCode(code string) error {
	if _, used := d.codes.Get("used:" + code); used {
		return errTaken
	}
	d.codes.Set("used:"+code, true, 0) // want `used twice.*use one call of the cache`
	return nil
}
