// The deferred commit was registered first, so it runs after the unlock.

package xormdeferred

import (
	"sync"

	"xorm.io/xorm"
)

type Jar struct {
	ID    int64 `xorm:"pk"`
	Coins int
}

var jars sync.Mutex

func Tip(x *xorm.Engine, id int64) (err error) {
	s := x.NewSession()
	defer s.Close()
	if err := s.Begin(); err != nil {
		return err
	}
	defer func() {
		if err == nil {
			err = s.Commit()
		}
	}()
	jars.Lock() // want "txlock.*lost update"
	defer jars.Unlock()
	var j Jar
	if _, err := s.ID(id).Get(&j); err != nil {
		return err
	}
	_, err = s.ID(id).Cols("coins").Update(&Jar{Coins: j.Coins + 1})
	return err
}
