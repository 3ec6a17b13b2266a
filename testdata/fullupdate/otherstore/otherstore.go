// One store loads the row and one saves whole records. A program uses one of them, so no load meets that save.

package otherstore

import "gorm.io/gorm"

type User struct {
	ID, Logins int
	Status     string
}

type Store interface {
	Load(id int) *User
	Save(*User)
}

type columns struct{ db *gorm.DB }

func (s columns) Load(id int) *User {
	var user User
	s.db.First(&user, id)
	return &user
}

func (s columns) Save(user *User) { s.db.Model(user).Update("status", user.Status) }

type records struct{ db *gorm.DB }

func (records) Load(id int) *User { return &User{ID: id} }

func (s records) Save(user *User) { s.db.Save(user) }

type discard struct{ db *gorm.DB }

func (discard) Load(id int) *User { return &User{} }

func (s discard) Save(user *User) { s.db.Delete(user) }

func Stores(db *gorm.DB) []Store { return []Store{columns{db}, records{db}, discard{db}} }

func Ban(store Store, id int) {
	user := store.Load(id)
	user.Status = "banned"
	store.Save(user)
}

func Login(db *gorm.DB, id int) { db.Model(&User{ID: id}).Update("logins", gorm.Expr("logins + 1")) }
