// A group's goroutines write back every column by name.

package namedexec

import (
	"github.com/jmoiron/sqlx"
	"golang.org/x/sync/errgroup"
)

type Probe struct {
	ID     int    `db:"id"`
	URL    string `db:"url"`
	Millis int    `db:"millis"`
}

func Measure(db *sqlx.DB, ping func(string) int) error {
	var probes []*Probe
	if err := db.Select(&probes, "SELECT * FROM probes"); err != nil {
		return err
	}
	var g errgroup.Group
	for _, p := range probes {
		g.Go(func() error { // want "lost update"
			p.Millis = ping(p.URL)
			_, err := db.NamedExec("UPDATE probes SET url = :url, millis = :millis WHERE id = :id", p)
			return err
		})
	}
	return g.Wait()
}

func Move(db *sqlx.DB, id int, url string) error {
	_, err := db.Exec("UPDATE probes SET url = ? WHERE id = ?", url, id)
	return err
}
