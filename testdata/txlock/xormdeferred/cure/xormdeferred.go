// It is registered last.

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
	jars.Lock()
	defer jars.Unlock()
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
	var j Jar
	if _, err := s.ID(id).Get(&j); err != nil {
		return err
	}
	_, err = s.ID(id).Cols("coins").Update(&Jar{Coins: j.Coins + 1})
	return err
}
