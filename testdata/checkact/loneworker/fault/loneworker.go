// Four workers top up one pool.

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
	_, err := db.Exec("INSERT INTO sandboxes (state) VALUES ('spare')") // want `limit exceeded`
	return err
}

func work(db *sql.DB) {
	for range time.Tick(time.Second) {
		log.Println(topUp(db))
	}
}

func main() {
	db, _ := sql.Open("mysql", "")
	for range 4 {
		go work(db)
	}
	log.Fatal(http.ListenAndServe(":8080", nil))
}
