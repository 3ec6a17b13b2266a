package beego

import (
	"context"
	"errors"

	"github.com/beego/beego/v2/client/orm"
)

var errRefused = errors.New("refused")

type Kiln struct {
	Serial int `orm:"pk;column(id)"`
	Name   string
	Slots  int `orm:"column(free)"`
}

func Book(o orm.Ormer, id int) error {
	kiln := Kiln{Serial: id}
	if err := o.Read(&kiln); err != nil || kiln.Slots <= 0 {
		return errRefused
	}
	_, err := o.QueryTable("kiln").Filter("id", id).Update(orm.Params{"free": orm.ColValue(orm.ColMinus, 1)}) // want `checkact: .*kiln.free.*limit exceeded`
	return err
}

func BookIfFree(ctx context.Context, o orm.Ormer, id int) error {
	kiln := Kiln{Serial: id}
	if err := o.ReadWithCtx(ctx, &kiln); err != nil || kiln.Slots <= 0 {
		return errRefused
	}
	n, err := o.QueryTable(new(Kiln)).Filter("id", id).Filter("free__gt", 0).UpdateWithCtx(ctx, orm.Params{"free": orm.ColValue(orm.ColMinus, 1)})
	if err != nil || n == 0 {
		return errRefused
	}
	return nil
}

func Rename(ctx context.Context, id int, name string) error {
	o := orm.NewOrm()
	var kiln Kiln
	if err := o.QueryTable(new(Kiln)).Filter("id", id).One(&kiln); err != nil {
		return err
	}
	kiln.Name = name
	_, err := o.UpdateWithCtx(ctx, &kiln) // want `fullupdate: .*kiln.free.*lost update`
	return err
}

func RenameColumn(o orm.Ormer, id int, name string) error {
	kiln := Kiln{Serial: id}
	if err := o.Read(&kiln); err != nil {
		return err
	}
	kiln.Name = name
	_, err := o.Update(&kiln, "Name")
	return err
}

func RenameLocked(o orm.Ormer, id int, name string) error {
	return o.DoTx(func(_ context.Context, tx orm.TxOrmer) error {
		kiln := Kiln{Serial: id}
		if err := tx.ReadForUpdate(&kiln); err != nil {
			return err
		}
		kiln.Name = name
		_, err := tx.Update(&kiln)
		return err
	})
}
