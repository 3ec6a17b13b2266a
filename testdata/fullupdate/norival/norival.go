// A job saves whole rows. The other writes of the table cannot come between its load and its save.

package main

import (
	"log"
	"net/http"
	"time"

	"gorm.io/gorm"
)

type Meter struct {
	ID, Reading, Checks int
	Note                string
}

func main() {
	db, _ := gorm.Open(nil)
	// This one is part of start-up.
	db.Model(&Meter{ID: 1}).Update("checks", gorm.Expr("checks + 1"))
	go func() {
		for range time.Tick(time.Minute) {
			annotate(db)
			// This one is made by the same goroutine.
			count(db)
		}
	}()
	log.Fatal(http.ListenAndServe(":8080", nil))
}

func annotate(db *gorm.DB) {
	var meter Meter
	if db.First(&meter, 1).Error == nil {
		meter.Note = "read"
		db.Save(&meter)
	}
}

func count(db *gorm.DB) {
	db.Model(&Meter{ID: 1}).Update("reading", gorm.Expr("reading + 1"))
}
