// A goroutine is handed a loaded record and saves it. Its own trace does not know that record, and must not take each field for new.

package main

import (
	"log"
	"net/http"

	"gorm.io/gorm"
)

type Mail struct {
	ID      int
	Subject string
	Sent    bool
}

func main() {
	db, _ := gorm.Open(nil)
	http.HandleFunc("/send", func(_ http.ResponseWriter, r *http.Request) {
		var mail Mail
		if db.First(&mail, r.FormValue("id")).Error != nil {
			return
		}
		go markSent(db, &mail)
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}

func markSent(db *gorm.DB, mail *Mail) {
	mail.Sent = true
	db.Save(mail)
}
