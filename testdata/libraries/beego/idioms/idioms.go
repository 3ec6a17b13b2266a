// Package idioms reads by named fields, and by a Condition.
package idioms

import (
	"errors"

	"github.com/beego/beego/v2/client/orm"
)

var errRefused = errors.New("refused")

type User struct {
	Id    int
	Email string `orm:"unique"`
	Nick  string
}

func RacyRead(n, e string) error {
	o := orm.NewOrm()
	u := User{Nick: n, Email: e}
	if err := o.Read(&u, "Nick"); err != orm.ErrNoRows {
		return errRefused
	}
	_, err := o.Insert(&u) // want `checkact: .*duplicate`
	return err
}

func RacyReadOrCreate(n, e string) error {
	_, _, err := orm.NewOrm().ReadOrCreate(&User{Nick: n, Email: e}, "Nick") // want `checkact: .*duplicate`
	return err
}

func SafeReadOrCreate(n, e string) error {
	_, _, err := orm.NewOrm().ReadOrCreate(&User{Nick: n, Email: e}, "Email")
	return err
}

func RacyCond(n, e string) error {
	o := orm.NewOrm()
	if k, _ := o.QueryTable("user").SetCond(orm.NewCondition().And("nick", n)).Count(); k > 0 {
		return errRefused
	}
	_, err := o.Insert(&User{Nick: n, Email: e}) // want `checkact: .*duplicate`
	return err
}
