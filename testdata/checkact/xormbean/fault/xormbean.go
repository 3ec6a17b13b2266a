// The condition is in the bean, and no key backs it.

package xormbean

import "xorm.io/xorm"

type Follow struct {
	ID   int64 `xorm:"pk autoincr"`
	Fan  int64 `xorm:"index"`
	Star int64
}

func Add(x *xorm.Engine, fan, star int64) error {
	has, err := x.Exist(&Follow{Fan: fan, Star: star})
	if err != nil || has {
		return err
	}
	_, err = x.Insert(&Follow{Fan: fan, Star: star}) // want "duplicate"
	return err
}
