// Pairs of races that have one shape, of which one is worth a ticket.

package levels

import (
	"database/sql"
	"errors"
	"net/http"
	"sync/atomic"

	"gorm.io/gorm"
)

var errRefused = errors.New("refused")

func Like(db *sql.DB, id int) error {
	var likes int
	if err := db.QueryRow("SELECT likes FROM songs WHERE id = ?", id).Scan(&likes); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE songs SET likes = ? WHERE id = ?", likes+1, id) // want `lost update`
	return err
}

func Pin(db *sql.DB, id int) error {
	var pinned int
	if err := db.QueryRow("SELECT pinned FROM albums WHERE id = ?", id).Scan(&pinned); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE albums SET pinned = ? WHERE id = ?", 1-pinned, id) // want `lost update`
	return err
}

func Number(db *sql.DB) error {
	var last int
	if err := db.QueryRow("SELECT max(serial) FROM deeds").Scan(&last); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO deeds (serial) VALUES (?)", last+1) // want `duplicate`
	return err
}

func Append(db *sql.DB) error {
	var last int
	if err := db.QueryRow("SELECT max(position) FROM tracks").Scan(&last); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO tracks (position) VALUES (?)", last+1) // want `duplicate`
	return err
}

func Close(db *sql.DB, id int) error {
	var phase string
	if err := db.QueryRow("SELECT phase FROM raffles WHERE id = ?", id).Scan(&phase); err != nil || phase != "open" {
		return errRefused
	}
	if _, err := db.Exec("UPDATE raffles SET phase = 'shut' WHERE id = ?", id); err != nil { // want `used twice`
		return err
	}
	_, err := db.Exec("INSERT INTO prizes (raffle) VALUES (?)", id) // want `splitwrite`
	return err
}

func Archive(db *sql.DB, id int) error {
	var phase string
	if err := db.QueryRow("SELECT phase FROM threads WHERE id = ?", id).Scan(&phase); err != nil || phase != "open" {
		return errRefused
	}
	_, err := db.Exec("UPDATE threads SET phase = 'shut' WHERE id = ?", id) // want `used twice`
	return err
}

type Gate struct{ inside, outside atomic.Int64 }

func (g *Gate) Enter() error {
	if g.inside.Load() >= 100 {
		return errRefused
	}
	g.inside.Add(1) // want `limit exceeded`
	return nil
}

func (g *Gate) Queue(url string) error {
	if g.outside.Load() >= 100 {
		return errRefused
	}
	_, err := http.Get(url)
	g.outside.Add(1) // want `limit exceeded`
	return err
}

type Feed struct {
	ID          int
	Title, Etag string
	Hits        int
}

type Page struct {
	ID          int
	Title, Etag string
}

type Site struct {
	ID          int
	Title, Etag string
}

func Rename(db *gorm.DB, id int, title string) {
	db.Model(&Feed{ID: id}).Update("title", title)
	db.Model(&Page{ID: id}).Update("title", title)
	db.Model(&Site{ID: id}).Update("title", title)
}

func Hit(db *gorm.DB, id int) {
	db.Model(&Feed{ID: id}).Update("hits", gorm.Expr("hits + 1"))
}

func Watch(db *gorm.DB, changes chan int, etag string) {
	for id := range changes {
		var feed Feed
		db.First(&feed, id)
		feed.Etag = etag
		db.Save(&feed) // want `feeds.hits.*lost update`

		var page Page
		db.First(&page, id)
		page.Etag = etag
		db.Save(&page) // want `pages.title.*lost update`

		var site Site
		db.First(&site, id)
		if _, err := http.Get(etag); err == nil {
			site.Etag = etag
			db.Save(&site) // want `sites.title.*lost update`
		}
	}
}
