// The parent row is locked through the session.

package capwithkey

import (
	"errors"

	"xorm.io/xorm"
)

type Club struct {
	ID   int64 `xorm:"pk"`
	Size int64
}

type Seat struct {
	Club   int64 `xorm:"unique(one)"`
	Person int64 `xorm:"unique(one)"`
}

func Admit(x *xorm.Engine, club, person int64) error {
	s := x.NewSession()
	defer s.Close()
	if err := s.Begin(); err != nil {
		return err
	}
	var c Club
	if _, err := s.ID(club).ForUpdate().Get(&c); err != nil {
		return err
	}
	n, err := s.Where("club = ?", club).Count(new(Seat))
	if err != nil {
		return err
	}
	if n >= c.Size {
		return errors.New("full")
	}
	if _, err := s.Insert(&Seat{Club: club, Person: person}); err != nil {
		return err
	}
	return s.Commit()
}
