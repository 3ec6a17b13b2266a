// A step on a home-made list runs once, before the program serves.

package main

import (
	"database/sql"
	"log"
	"net/http"
)

type bus struct{ handlers map[string]func(string) error }

func (b *bus) on(topic string, handle func(string) error) { b.handlers[topic] = handle }

func (b *bus) publish(topic, body string) { b.handlers[topic](body) }

func main() {
	db, _ := sql.Open("mysql", "")
	events := &bus{handlers: map[string]func(string) error{}}
	events.on("tag", func(name string) error {
		var same int
		if err := db.QueryRow("SELECT count(*) FROM topics WHERE name = ?", name).Scan(&same); err != nil {
			return err
		}
		if same > 0 {
			return nil
		}
		_, err := db.Exec("INSERT INTO topics (name) VALUES (?)", name)
		return err
	})
	events.publish("tag", "general")
	http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusOK) })
	log.Fatal(http.ListenAndServe(":8080", nil))
}
