package xorm

import (
	"errors"

	"xorm.io/builder"
	"xorm.io/xorm"
)

var errRefused = errors.New("refused")

type Repo struct {
	ID    int64  `xorm:"pk autoincr"`
	Path  string `xorm:"unique"`
	Name  string
	Stars int
}

type Wiki struct {
	ID      int64 `xorm:"pk autoincr"`
	Edits   int
	Version int `xorm:"version"`
}

func Star(x *xorm.Engine, id int64) error {
	_, err := x.ID(id).SetExpr("stars", "stars + 1").Update(new(Repo))
	return err
}

func Rename(x *xorm.Engine, id int64, name string) error {
	repo := &Repo{ID: id}
	if found, err := x.Get(repo); err != nil || !found {
		return errRefused
	}
	repo.Name = name
	_, err := x.ID(id).AllCols().Update(repo) // want `fullupdate: .*repo.stars.*lost update`
	return err
}

func RenameColumn(x *xorm.Engine, id int64, name string) error {
	repo := new(Repo)
	if found, err := x.ID(id).Get(repo); err != nil || !found {
		return errRefused
	}
	repo.Name = name
	_, err := x.ID(id).Cols("name").Update(repo)
	return err
}

func RenameLocked(x *xorm.Engine, id int64, name string) error {
	session := x.NewSession()
	defer session.Close()
	if err := session.Begin(); err != nil {
		return err
	}
	repo := new(Repo)
	if found, err := session.ID(id).ForUpdate().Get(repo); err != nil || !found {
		return errRefused
	}
	repo.Name = name
	if _, err := session.ID(id).Update(repo); err != nil {
		return err
	}
	return session.Commit()
}

func Edit(x *xorm.Engine, id int64) error {
	wiki := new(Wiki)
	if found, err := x.ID(id).Get(wiki); err != nil || !found {
		return errRefused
	}
	wiki.Edits++
	if n, err := x.ID(id).Update(wiki); err != nil || n == 0 {
		return errRefused
	}
	return nil
}

func CreateByName(x *xorm.Engine, name, path string) error {
	cond := builder.NewCond().And(builder.Eq{"name": name})
	if found, err := x.Where(cond).Exist(new(Repo)); err != nil || found {
		return errRefused
	}
	_, err := x.Insert(&Repo{Name: name, Path: path}) // want `checkact: .*duplicate.*unique key.*name`
	return err
}

func CreateByPath(x *xorm.Engine, path string) error {
	if found, err := x.Where(builder.Eq{"path": path}.And(builder.Gt{"stars": -1})).Exist(new(Repo)); err != nil || found {
		return errRefused
	}
	_, err := x.Insert(&Repo{Path: path})
	return err
}

func Unstar(x *xorm.Engine, id int64) error {
	var stars int
	if _, err := x.SQL(builder.Select("stars").From("repo").Where(builder.Eq{"id": id})).Get(&stars); err != nil || stars <= 0 {
		return errRefused
	}
	_, err := x.ID(id).Decr("stars").Update(new(Repo)) // want `checkact: .*repo.stars.*limit exceeded`
	return err
}

func EditColumn(x *xorm.Engine, id int64) error {
	var w Wiki
	if _, err := x.ID(id).Get(&w); err != nil {
		return err
	}
	w.Edits++
	if n, err := x.ID(id).Cols("edits").Update(&w); err != nil || n == 0 {
		return errRefused
	}
	return nil
}

func EditUnchecked(x *xorm.Engine, id int64) error {
	var w Wiki
	if _, err := x.ID(id).Get(&w); err != nil {
		return err
	}
	w.Edits++
	if n, err := x.ID(id).NoVersionCheck().Update(&w); err != nil || n == 0 { // want `checkact: .*wiki.edits.*lost update`
		return errRefused
	}
	return nil
}

func Found(x *xorm.Engine, name, path string) error {
	if taken, err := x.Exist(&Repo{Name: name}); err != nil || taken {
		return errRefused
	}
	_, err := x.Insert(&Wiki{}, &Repo{Name: name, Path: path}) // want `checkact: .*repo by name.*duplicate`
	return err
}

type Coupon struct {
	Code string `xorm:"pk"`
	Used bool
}

// Without UseBool, the update would leave the flag out.
func Cash(x *xorm.Session, code string) error {
	if err := x.Begin(); err != nil {
		return err
	}
	defer x.Rollback()
	var c Coupon
	if found, err := x.ID(code).Get(&c); err != nil || !found || c.Used {
		return errRefused
	}
	if _, err := x.ID(code).UseBool().Update(&Coupon{Used: true}); err != nil { // want `checkact: .*coupon.used.*used twice`
		return err
	}
	if _, err := x.Exec("INSERT INTO payout (code) VALUES (?)", code); err != nil {
		return err
	}
	return x.Commit()
}

type Mirror struct {
	ID    int64 `xorm:"pk autoincr"`
	Syncs int
}

func SyncAll(x *xorm.Engine) error {
	return x.Iterate(new(Mirror), func(_ int, bean any) error { // want `checkact: .*mirror.syncs.*lost update`
		mirror := bean.(*Mirror)
		_, err := x.ID(mirror.ID).Cols("syncs").Update(&Mirror{Syncs: mirror.Syncs + 1})
		return err
	})
}
