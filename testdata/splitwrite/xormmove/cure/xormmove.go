// The caller passes a transaction.

package xormmove

import "xorm.io/xorm"

type Silo struct {
	ID   int64 `xorm:"pk"`
	Tons int
}

func move(x xorm.Interface, from, to int64, tons int) error {
	if _, err := x.ID(from).Decr("tons", tons).Update(&Silo{}); err != nil {
		return err
	}
	_, err := x.ID(to).Incr("tons", tons).Update(&Silo{})
	return err
}

func Move(x *xorm.Engine, from, to int64, tons int) error {
	_, err := x.Transaction(func(s *xorm.Session) (any, error) { return nil, move(s, from, to, tons) })
	return err
}
