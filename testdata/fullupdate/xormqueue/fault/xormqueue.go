// A worker updates with the loaded bean.

package xormqueue

import "xorm.io/xorm"

type Clip struct {
	ID    int64 `xorm:"pk"`
	Title string
	Thumb string
}

func Work(x *xorm.Engine, ids <-chan int64, draw func(int64) string) error {
	for id := range ids {
		var c Clip
		if _, err := x.ID(id).Get(&c); err != nil {
			return err
		}
		c.Thumb = draw(id)
		if _, err := x.ID(id).AllCols().Update(&c); err != nil { // want "lost update"
			return err
		}
	}
	return nil
}

func Rename(x *xorm.Engine, id int64, title string) error {
	_, err := x.ID(id).Update(&Clip{Title: title})
	return err
}
