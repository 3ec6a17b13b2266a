// A goroutine has a trace of its own, and one that a loop starts runs beside itself.

package main

import (
	"database/sql"
	"runtime"
)

func sweep(db *sql.DB) { db.Exec("DELETE FROM drafts") }

func drain(db *sql.DB, ids <-chan int) {
	for id := range ids {
		db.Exec("DELETE FROM queue WHERE id = ?", id)
	}
}

func main() {
	db, _ := sql.Open("mysql", "")
	go sweep(db)
	ids := make(chan int)
	for range runtime.NumCPU() {
		go drain(db, ids)
	}
	select {}
}
