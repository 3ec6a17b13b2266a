package upper

import (
	"errors"

	"github.com/upper/db/v4"
)

const Schema = "CREATE TABLE climbers (id bigserial PRIMARY KEY, email text UNIQUE, nick text, passes int)"

var errRefused = errors.New("refused")

type Climber struct {
	ID     int64  `db:"id,omitempty"`
	Email  string `db:"email"`
	Nick   string `db:"nick"`
	Passes int    `db:"passes"`
}

type Gym struct{ db db.Session }

func (g *Gym) Enrol(nick, email string) error {
	var found Climber
	if err := g.db.Collection("climbers").Find(db.Cond{"nick": nick}).One(&found); !errors.Is(err, db.ErrNoMoreRows) {
		return errRefused
	}
	_, err := g.db.Collection("climbers").Insert(Climber{Nick: nick, Email: email}) // want `checkact: .*nothing in climbers by nick.*duplicate`
	return err
}

func (g *Gym) EnrolByEmail(email string) error {
	if taken, err := g.db.Collection("climbers").Find("email", email).Exists(); err != nil || taken {
		return errRefused
	}
	_, err := g.db.SQL().InsertInto("climbers").Values(Climber{Email: email}).Exec()
	return err
}

func (g *Gym) TopUp(id int64) error {
	var c Climber
	row := g.db.Collection("climbers").Find(id)
	if err := row.One(&c); err != nil {
		return err
	}
	return row.Update(map[string]any{"passes": c.Passes + 10}) // want `checkact: .*lost update`
}

func (g *Gym) TopUpLocked(id int64) error {
	return g.db.Tx(func(tx db.Session) error {
		var c Climber
		lock := func(query string) string { return query + " FOR UPDATE" }
		if err := tx.SQL().SelectFrom("climbers").Where("id = ?", id).Amend(lock).One(&c); err != nil {
			return err
		}
		_, err := tx.SQL().Update("climbers").Set("passes", c.Passes+10).Where(db.Cond{"id": id}).Exec()
		return err
	})
}

func (g *Gym) Enter(id int64) error {
	var c Climber
	if err := g.db.Collection("climbers").Find(id).One(&c); err != nil || c.Passes < 1 {
		return errRefused
	}
	return g.db.Collection("climbers").Find(id).Update(map[string]any{"passes": db.Raw("passes - 1")}) // want `checkact: .*limit exceeded`
}

func (g *Gym) EnterIfCovered(id int64) error {
	var c Climber
	if err := g.db.Collection("climbers").Find(id).One(&c); err != nil || c.Passes < 1 {
		return errRefused
	}
	result, err := g.db.SQL().Update("climbers").Set("passes = passes - 1").Where(db.Cond{"id": id, "passes": db.Gte(1)}).Exec()
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}
