// One amount leaves a silo and enters another in two commits.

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
	_, err := x.ID(to).Incr("tons", tons).Update(&Silo{}) // want `booked on one side only \(orphan\)`
	return err
}

func Move(x *xorm.Engine, from, to int64, tons int) error {
	return move(x, from, to, tons)
}
