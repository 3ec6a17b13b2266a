// Two callers of one Save are one finding, and so are two writes that lack one key. A Save of its own is another.

package causes

import "gorm.io/gorm"

type Kite struct {
	ID            int
	Title, Colour string
	Flights, Tail int
}

func Fly(db *gorm.DB, id int) { db.Model(&Kite{ID: id}).Update("flights", gorm.Expr("flights + 1")) }

func save(db *gorm.DB, kite *Kite) { db.Save(kite) }

func Retitle(db *gorm.DB, id int, title string) {
	var kite Kite
	db.First(&kite, id)
	kite.Title = title
	save(db, &kite) // want `lost update.*at causes.go:15, write only the changed columns \(title\)`
}

func Recolour(db *gorm.DB, id int, colour string) {
	var kite Kite
	db.First(&kite, id)
	kite.Colour = colour
	save(db, &kite)
}

func Recount(db *gorm.DB, id, tail int) {
	var kite Kite
	db.First(&kite, id)
	kite.Tail = tail
	db.Save(&kite) // want `lost update`
}

type Pilot struct {
	ID    int
	Email string
}

func Enrol(db *gorm.DB, email string) {
	if db.Where("email = ?", email).Find(&Pilot{}).RowsAffected == 0 {
		db.Create(&Pilot{Email: email}) // want `duplicate.*ON pilots \(email\)`
	}
}

func Invite(db *gorm.DB, email string) {
	var n int64
	if db.Model(&Pilot{}).Where("email = ?", email).Count(&n); n == 0 {
		db.Create(&Pilot{Email: email})
	}
}
