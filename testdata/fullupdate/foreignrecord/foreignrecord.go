// The rival saves a record that a library has given it. A field that it has not touched is no change of its own.

package main

import (
	"log"
	"net/http"
	"sync"
	"time"

	"gorm.io/gorm"
)

type Plan struct {
	ID     int
	Name   string
	Synced bool
}

func main() {
	db, _ := gorm.Open(nil)
	go func() {
		for range time.Tick(time.Minute) {
			var plan Plan
			if db.First(&plan, 1).Error == nil {
				plan.Synced = true
				db.Save(&plan)
			}
		}
	}()
	var plans sync.Pool
	http.HandleFunc("/unsync", func(http.ResponseWriter, *http.Request) {
		plan := plans.Get().(*Plan)
		plan.Synced = false
		db.Save(plan)
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
