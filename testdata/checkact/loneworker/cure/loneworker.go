// One worker has no rival.

package main

import (
	"database/sql"
	"log"
	"net/http"
	"time"
)

func topUp(db *sql.DB) error {
	var spare int
	if err := db.QueryRow("SELECT count(*) FROM sandboxes WHERE state = 'spare'").Scan(&spare); err != nil {
		return err
	}
	if spare >= 5 {
		return nil
	}
	_, err := db.Exec("INSERT INTO sandboxes (state) VALUES ('spare')")
	return err
}

func work(db *sql.DB) {
	for range time.Tick(time.Second) {
		log.Println(topUp(db))
	}
}

func main() {
	db, _ := sql.Open("mysql", "")
	go work(db)
	log.Fatal(http.ListenAndServe(":8080", nil))
}
