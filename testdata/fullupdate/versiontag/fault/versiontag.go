// The row count is tested, but the predicate is only the id.

package versiontag

import (
	"errors"

	"xorm.io/xorm"
)

type Permit struct {
	ID     int64 `xorm:"pk"`
	Holder string
	Lapsed bool
}

func Lapse(x *xorm.Engine, ids <-chan int64) error {
	for id := range ids {
		p := new(Permit)
		if _, err := x.ID(id).Get(p); err != nil {
			return err
		}
		p.Lapsed = true
		n, err := x.ID(id).UseBool().Update(p) // want "lost update"
		if err != nil {
			return err
		}
		if n == 0 {
			return errors.New("changed meanwhile")
		}
	}
	return nil
}

func Transfer(x *xorm.Engine, id int64, holder string) error {
	_, err := x.Exec("UPDATE permit SET holder = ? WHERE id = ?", holder, id)
	return err
}
