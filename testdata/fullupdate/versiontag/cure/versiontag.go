// A version tag adds the predicate.

package versiontag

import (
	"errors"

	"xorm.io/xorm"
)

type Stamp struct {
	ID      int64 `xorm:"pk"`
	Holder  string
	Lapsed  bool
	Version int `xorm:"version"`
}

func Lapse(x *xorm.Engine, ids <-chan int64) error {
	for id := range ids {
		p := new(Stamp)
		if _, err := x.ID(id).Get(p); err != nil {
			return err
		}
		p.Lapsed = true
		n, err := x.ID(id).UseBool().Update(p)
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
	_, err := x.Exec("UPDATE stamp SET holder = ?, version = version + 1 WHERE id = ?", holder, id)
	return err
}
