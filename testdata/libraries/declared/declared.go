package declared

import "database/sql"

// Platform has no implementation in sight, so only the configuration says what it does.
type Platform interface {
	With(key string, work func() error) error
	Hold(key string) (release func())
	Enter(key string)
	Leave(key string)
	Atomically(work func() error) error
	Put(lamp *Lamp) error
	Whenever(event string, react func())
}

type Lamp struct {
	ID           int
	Room, Colour string
}

func add(db *sql.DB) error {
	var n int
	if err := db.QueryRow("SELECT count(*) FROM lamps").Scan(&n); err != nil || n >= 3 {
		return err
	}
	_, err := db.Exec("INSERT INTO lamps DEFAULT VALUES")
	return err
}

func AddWith(p Platform, db *sql.DB) error {
	return p.With("lamps", func() error { return add(db) })
}

func AddHolding(p Platform, db *sql.DB) error {
	defer p.Hold("lamps")()
	return add(db)
}

func AddEntered(p Platform, db *sql.DB) error {
	p.Enter("lamps")
	defer p.Leave("lamps")
	return add(db)
}

func AddAfterLeaving(p Platform, db *sql.DB) error {
	p.Enter("lamps")
	var n int
	err := db.QueryRow("SELECT count(*) FROM lamps").Scan(&n)
	p.Leave("lamps")
	if err != nil || n >= 3 {
		return err
	}
	_, err = db.Exec("INSERT INTO lamps DEFAULT VALUES") // want `checkact: .*limit exceeded`
	return err
}

func AddLockInside(p Platform, db *sql.DB) error {
	return p.Atomically(func() error {
		defer p.Hold("lamps")() // want `txlock: .*released.*limit exceeded`
		return add(db)
	})
}

func AddLockOutside(p Platform, db *sql.DB) error {
	defer p.Hold("lamps")()
	return p.Atomically(func() error { return add(db) })
}

func Move(db *sql.DB, id int, room string) error {
	_, err := db.Exec("UPDATE lamps SET room = ? WHERE id = ?", room, id)
	return err
}

func Dim(p Platform, db *sql.DB, id int) {
	p.Whenever("dusk", func() {
		lamp := &Lamp{ID: id}
		if db.QueryRow("SELECT room FROM lamps WHERE id = ?", id).Scan(&lamp.Room) == nil {
			lamp.Colour = "amber"
			p.Put(lamp) // want `fullupdate: .*lamps.room.*lost update`
		}
	})
}
