// A composite key backs the check.

package xormbean

import "xorm.io/xorm"

type Follow struct {
	ID   int64 `xorm:"pk autoincr"`
	Fan  int64 `xorm:"unique(pair)"`
	Star int64 `xorm:"unique(pair)"`
}

func Add(x *xorm.Engine, fan, star int64) error {
	has, err := x.Exist(&Follow{Fan: fan, Star: star})
	if err != nil || has {
		return err
	}
	_, err = x.Insert(&Follow{Fan: fan, Star: star})
	return err
}
